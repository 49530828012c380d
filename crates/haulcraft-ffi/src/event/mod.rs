//! An event as a plain struct.

mod kind;
mod queue;

use std::ffi::c_char;

use haulcraft::{
    CooldownKey, Economy, ErrorCode, Event, EventKind, Fixed, ItemId, ObjectId, Position, Stack,
};

pub use self::kind::*;
pub use self::queue::*;
use crate::frame::{hc_job_state, hc_position, hc_robot_status};
use crate::text;

/// Something that happened. Read only the fields that its kind names; hc_event_json() has those
/// that do not fit here.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_event {
    /// Its number, for hc_event_json().
    pub serial: u64,
    /// When it happened.
    pub tick: u64,
    /// What it happened to, or 0.
    pub object: u64,
    /// A second object.
    pub other: u64,
    /// A quantity.
    pub count: u64,
    /// A tick to come.
    pub until: u64,
    /// A measure.
    pub value: f64,
    /// A place.
    pub at: hc_position,
    /// An item.
    pub item: *const c_char,
    /// The name of a recipe, an effect, a cue or the like.
    pub name: *const c_char,
    /// What sort of thing `name` is.
    pub name_kind: *const c_char,
    /// What happened.
    pub kind: hc_event_kind,
    /// A slot, a state or a flag.
    pub index: u32,
}

impl hc_event {
    pub(crate) fn of(economy: &Economy, event: &Event) -> Self {
        use EventKind as K;
        use hc_event_kind::*;

        let object = event.object().map_or(0, ObjectId::to_bits);
        let new = |kind| Self { kind, tick: event.tick(), object, ..Self::default() };
        match event.kind() {
            K::Overflow { dropped, .. } => new(HC_EVENT_OVERFLOW).count(*dropped),
            K::Loaded => new(HC_EVENT_LOADED),
            K::Created => new(HC_EVENT_CREATED),
            K::Configured => new(HC_EVENT_CONFIGURED),
            K::Destroyed { user, .. } => new(HC_EVENT_DESTROYED).count(*user),
            K::VarChanged { .. } => new(HC_EVENT_VAR_CHANGED),
            K::SlotChanged { slot, stack, .. } => {
                new(HC_EVENT_SLOT_CHANGED).index(*slot).stack(economy, stack)
            }
            K::Resized { slots, .. } => new(HC_EVENT_RESIZED).count((*slots).into()),
            K::Equipped { slot, item, .. } => {
                new(HC_EVENT_EQUIPPED).name(slot).items(economy, *item, 1)
            }
            K::Unequipped { slot, item, .. } => {
                new(HC_EVENT_UNEQUIPPED).name(slot).items(economy, *item, 1)
            }
            K::Spoiled { item, count, .. } => new(HC_EVENT_SPOILED).items(economy, *item, *count),
            K::GroundChanged { at, stack, .. } => {
                new(HC_EVENT_GROUND_CHANGED).at(economy, *at).stack(economy, stack)
            }
            K::Entered { item, count, .. } => new(HC_EVENT_ENTERED).items(economy, *item, *count),
            K::Left { item, count, .. } => new(HC_EVENT_LEFT).items(economy, *item, *count),
            K::Moved { to, .. } => new(HC_EVENT_MOVED).at(economy, *to),
            K::HealthChanged { health, .. } => new(HC_EVENT_HEALTH_CHANGED).value(*health),
            K::WalletChanged { currency, balance, .. } => {
                new(HC_EVENT_WALLET_CHANGED).name(currency).count(*balance)
            }
            K::JobAccepted { recipe, count, crafter, .. } => {
                new(HC_EVENT_JOB_ACCEPTED).name(recipe).count(*count).other(*crafter)
            }
            K::JobChanged { state, reason, .. } => new(HC_EVENT_JOB_CHANGED)
                .index(hc_job_state::from(*state) as u32)
                .maybe_name(reason.map(ErrorCode::as_str)),
            K::Crafted { item, count, container, .. } => {
                new(HC_EVENT_CRAFTED).items(economy, *item, *count).other(*container)
            }
            K::JobProgressed { done, .. } => new(HC_EVENT_JOB_PROGRESSED).count(*done),
            K::JobShortened { count, .. } => new(HC_EVENT_JOB_SHORTENED).count(*count),
            K::JobReordered => new(HC_EVENT_JOB_REORDERED),
            K::ToolBroke { item, count, .. } => {
                new(HC_EVENT_TOOL_BROKE).items(economy, *item, *count)
            }
            K::FuelLit { item, ticks, .. } => new(HC_EVENT_FUEL_LIT)
                .items(economy, *item, 1)
                .until(Some(event.tick().saturating_add(*ticks))),
            K::OrderChanged { recipe, .. } => new(HC_EVENT_ORDER_CHANGED).name(recipe),
            K::RoutesChanged => new(HC_EVENT_ROUTES_CHANGED),
            K::Learned { recipe, known, .. } => {
                new(HC_EVENT_LEARNED).name(recipe).index((*known).into())
            }
            K::CooldownChanged { key, until, .. } => {
                new(HC_EVENT_COOLDOWN_CHANGED).cooldown(key).until(*until)
            }
            K::Cue { kind, name, .. } => new(HC_EVENT_CUE).name(name).name_kind(kind),
            K::EffectApplied { effect, user, .. } => {
                new(HC_EVENT_EFFECT_APPLIED).name(effect).other(*user)
            }
            K::HostEffect { effect, kind, user, .. } => {
                new(HC_EVENT_HOST_EFFECT).name(effect).name_kind(kind).other(*user)
            }
            K::ItemUsed { item, .. } => new(HC_EVENT_ITEM_USED).items(economy, *item, 1),
            K::TimedStarted { effect, until, .. } => {
                new(HC_EVENT_TIMED_STARTED).name(effect).until(*until)
            }
            K::TimedEnded { effect, .. } => new(HC_EVENT_TIMED_ENDED).name(effect),
            K::ShieldChanged { shield, .. } => new(HC_EVENT_SHIELD_CHANGED).value(*shield),
            K::PickedUp { item, count, at, .. } => {
                new(HC_EVENT_PICKED_UP).items(economy, *item, *count).at(economy, *at)
            }
            K::PickupTaken { actor, back_at, .. } => {
                new(HC_EVENT_PICKUP_TAKEN).other(Some(*actor)).until(*back_at)
            }
            K::PickupRespawned => new(HC_EVENT_PICKUP_RESPAWNED),
            K::PickupRefused { actor, reason, .. } => {
                new(HC_EVENT_PICKUP_REFUSED).other(Some(*actor)).name(reason.as_str())
            }
            K::HoldStarted { actor, until, .. } => {
                new(HC_EVENT_HOLD_STARTED).other(Some(*actor)).until(Some(*until))
            }
            K::HoldCancelled { actor, .. } => new(HC_EVENT_HOLD_CANCELLED).other(Some(*actor)),
            K::MapChanged { space, cell, blocked, .. } => {
                let [x, y] = cell.unwrap_or_default().map(f64::from);
                let at = hc_position {
                    x,
                    y,
                    ..hc_position::of(economy, Position::default().in_space(*space))
                };
                Self { at, ..new(HC_EVENT_MAP_CHANGED) }
                    .count(cell.is_some().into())
                    .index((*blocked).into())
            }
            K::StatusChanged { status, .. } => {
                new(HC_EVENT_STATUS_CHANGED).index(hc_robot_status::from(*status) as u32)
            }
            K::SectionChanged { section, speed, look, .. } => {
                new(HC_EVENT_SECTION_CHANGED).index(*section).value(*speed).name(look)
            }
            K::LightChanged { on, .. } => new(HC_EVENT_LIGHT_CHANGED).index((*on).into()),
            K::HatChanged { item, .. } => {
                new(HC_EVENT_HAT_CHANGED).items(economy, *item, item.is_some().into())
            }
            K::HomeChanged { home, radius, .. } => {
                new(HC_EVENT_HOME_CHANGED).at(economy, *home).value(*radius)
            }
            K::FuelChanged { seconds, .. } => new(HC_EVENT_FUEL_CHANGED).value(*seconds),
            K::WetnessChanged { wetness, .. } => new(HC_EVENT_WETNESS_CHANGED).value(*wetness),
            K::Fetched { item, count, from, .. } => {
                new(HC_EVENT_FETCHED).items(economy, *item, *count).other(Some(*from))
            }
            K::Stored { item, count, container, .. } => {
                new(HC_EVENT_STORED).items(economy, *item, *count).other(Some(*container))
            }
            K::RobotBlocked { .. } => new(HC_EVENT_ROBOT_BLOCKED),
            K::WalkStarted { walk, .. } => new(HC_EVENT_WALK_STARTED).at(economy, walk.goal()),
            K::Stopped { at, .. } => new(HC_EVENT_STOPPED).at(economy, *at),
            _ => new(HC_EVENT_OTHER),
        }
    }

    fn count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    fn index(self, index: u32) -> Self {
        Self { index, ..self }
    }

    fn until(self, until: Option<u64>) -> Self {
        Self { until: until.unwrap_or(0), ..self }
    }

    fn value(self, value: Fixed) -> Self {
        Self { value: value.to_f64(), ..self }
    }

    fn other(self, other: Option<impl Into<ObjectId>>) -> Self {
        Self { other: other.map_or(0, |id| id.into().to_bits()), ..self }
    }

    fn name(self, name: &str) -> Self {
        Self { name: text::name(name), ..self }
    }

    fn maybe_name(self, name: Option<&str>) -> Self {
        name.map_or(self, |name| self.name(name))
    }

    fn name_kind(self, kind: &str) -> Self {
        Self { name_kind: text::name(kind), ..self }
    }

    fn cooldown(self, key: &CooldownKey) -> Self {
        match key {
            CooldownKey::Effect(name) => self.name(name).name_kind("effect"),
            CooldownKey::Group(name) => self.name(name).name_kind("group"),
            CooldownKey::Recipe(name) => self.name(name).name_kind("recipe"),
            _ => self,
        }
    }

    fn at(self, economy: &Economy, at: Position) -> Self {
        Self { at: hc_position::of(economy, at), ..self }
    }

    fn items(self, economy: &Economy, item: impl Into<Option<ItemId>>, count: u64) -> Self {
        Self { item: text::item_name(economy.content(), item), count, ..self }
    }

    fn stack(self, economy: &Economy, stack: &Option<Stack>) -> Self {
        stack.as_ref().map_or(self, |stack| self.items(economy, stack.item(), stack.count()))
    }
}
