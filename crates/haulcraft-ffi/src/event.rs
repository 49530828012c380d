//! An event as a plain struct.

use std::ffi::c_char;

use haulcraft::{Economy, ErrorCode, Event, EventKind, Fixed, ItemId, ObjectId, Position, Stack};

use crate::frame::{hc_job_state, hc_position, hc_robot_status};
use crate::text;

/// What happened, and which fields of an hc_event tell of it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum hc_event_kind {
    /// A kind that only its JSON tells of.
    #[default]
    HC_EVENT_OTHER = 0,
    /// `count` events were lost: read again what you mirror.
    HC_EVENT_OVERFLOW = 1,
    /// The whole state was replaced: read again what you mirror.
    HC_EVENT_LOADED = 2,
    /// The object now exists.
    HC_EVENT_CREATED = 3,
    /// Its settings changed.
    HC_EVENT_CONFIGURED = 4,
    /// It is gone, and `count` was its user number.
    HC_EVENT_DESTROYED = 5,
    /// One of its vars changed.
    HC_EVENT_VAR_CHANGED = 6,
    /// A container's slot `index` holds `count` of `item`.
    HC_EVENT_SLOT_CHANGED = 7,
    /// A container has `count` slots.
    HC_EVENT_RESIZED = 8,
    /// An `item` went into the equipment slot `name`.
    HC_EVENT_EQUIPPED = 9,
    /// An `item` left the equipment slot `name`.
    HC_EVENT_UNEQUIPPED = 10,
    /// `count` of `item` perished.
    HC_EVENT_SPOILED = 11,
    /// The ground stack `at` a place is `count` of `item`, or gone.
    HC_EVENT_GROUND_CHANGED = 12,
    /// `count` of `item` entered the economy.
    HC_EVENT_ENTERED = 13,
    /// `count` of `item` left the economy.
    HC_EVENT_LEFT = 14,
    /// It is now `at` a place.
    HC_EVENT_MOVED = 15,
    /// An actor's health is `value`.
    HC_EVENT_HEALTH_CHANGED = 16,
    /// An actor has `count` of the currency `name`.
    HC_EVENT_WALLET_CHANGED = 17,
    /// A job is for `count` of the recipe `name`, by the actor `other`.
    HC_EVENT_JOB_ACCEPTED = 18,
    /// A job's hc_job_state is `index`, with the code `name` if it is blocked or failed.
    HC_EVENT_JOB_CHANGED = 19,
    /// A job made `count` of `item`, into the container `other` or onto the ground.
    HC_EVENT_CRAFTED = 20,
    /// A job has delivered `count` units.
    HC_EVENT_JOB_PROGRESSED = 21,
    /// A job was moved among those that wait.
    HC_EVENT_JOB_REORDERED = 22,
    /// A job wore out `count` of `item`.
    HC_EVENT_TOOL_BROKE = 23,
    /// A bench lit an `item`, which lasts `until` a tick if it works without a break.
    HC_EVENT_FUEL_LIT = 24,
    /// A bench's order for the recipe `name` changed.
    HC_EVENT_ORDER_CHANGED = 25,
    /// Routes changed.
    HC_EVENT_ROUTES_CHANGED = 26,
    /// The recipe `name` is known if `index` is 1, and else no longer is.
    HC_EVENT_LEARNED = 27,
    /// One of an actor's cooldowns runs `until` a tick, or is over.
    HC_EVENT_COOLDOWN_CHANGED = 28,
    /// Play or show `name`, whose `group` is such as "sound" or "vfx".
    HC_EVENT_CUE = 29,
    /// The effect `name` was applied by the actor `other`.
    HC_EVENT_EFFECT_APPLIED = 30,
    /// The effect `name` ran a declared kind, `group`, that has no code.
    HC_EVENT_HOST_EFFECT = 31,
    /// An actor used one `item`.
    HC_EVENT_ITEM_USED = 32,
    /// The effect `name` lasts on an actor `until` a tick.
    HC_EVENT_TIMED_STARTED = 33,
    /// The effect `name` ended on an actor.
    HC_EVENT_TIMED_ENDED = 34,
    /// An actor's shield is `value`.
    HC_EVENT_SHIELD_CHANGED = 35,
    /// An actor picked up `count` of `item` that lay `at` a place.
    HC_EVENT_PICKED_UP = 36,
    /// The actor `other` took a pickup, which is away `until` a tick, or for good.
    HC_EVENT_PICKUP_TAKEN = 37,
    /// A pickup is back.
    HC_EVENT_PICKUP_RESPAWNED = 38,
    /// The actor `other` was refused a pickup, with the code `name`.
    HC_EVENT_PICKUP_REFUSED = 39,
    /// The actor `other` must hold a pickup `until` a tick.
    HC_EVENT_HOLD_STARTED = 40,
    /// The actor `other` let go early.
    HC_EVENT_HOLD_CANCELLED = 41,
    /// A map changed.
    HC_EVENT_MAP_CHANGED = 42,
    /// A robot's hc_robot_status is `index`.
    HC_EVENT_STATUS_CHANGED = 43,
    /// A robot is in fuel section `index`, with the speed `value` and the look `name`.
    HC_EVENT_SECTION_CHANGED = 44,
    /// A robot's light is on if `index` is 1.
    HC_EVENT_LIGHT_CHANGED = 45,
    /// A robot wears `item`, or no hat.
    HC_EVENT_HAT_CHANGED = 46,
    /// A robot's work circle is `at` a place, with the radius `value`.
    HC_EVENT_HOME_CHANGED = 47,
    /// A robot has `value` seconds of fuel.
    HC_EVENT_FUEL_CHANGED = 48,
    /// A robot's wetness is `value`.
    HC_EVENT_WETNESS_CHANGED = 49,
    /// A robot took `count` of `item` from `other`.
    HC_EVENT_FETCHED = 50,
    /// A robot stored `count` of `item` in the container `other`.
    HC_EVENT_STORED = 51,
    /// A robot's navigator failed.
    HC_EVENT_ROBOT_BLOCKED = 52,
    /// A robot walks towards `at`.
    HC_EVENT_WALK_STARTED = 53,
    /// A robot was stopped short, or put down, `at` a place.
    HC_EVENT_STOPPED = 54,
}

/// Something that happened. Fields that its kind does not name are 0 or NULL, and
/// hc_event_json() has those that do not fit here.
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
    pub group: *const c_char,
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
            K::CooldownChanged { until, .. } => new(HC_EVENT_COOLDOWN_CHANGED).until(*until),
            K::Cue { kind, name, .. } => new(HC_EVENT_CUE).name(name).group(kind),
            K::EffectApplied { effect, user, .. } => {
                new(HC_EVENT_EFFECT_APPLIED).name(effect).other(*user)
            }
            K::HostEffect { effect, kind, user, .. } => {
                new(HC_EVENT_HOST_EFFECT).name(effect).group(kind).other(*user)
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
            K::PickupRefused { actor, code, .. } => {
                new(HC_EVENT_PICKUP_REFUSED).other(Some(*actor)).name(code.as_str())
            }
            K::HoldStarted { actor, until, .. } => {
                new(HC_EVENT_HOLD_STARTED).other(Some(*actor)).until(Some(*until))
            }
            K::HoldCancelled { actor, .. } => new(HC_EVENT_HOLD_CANCELLED).other(Some(*actor)),
            K::MapChanged { .. } => new(HC_EVENT_MAP_CHANGED),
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

    fn group(self, group: &str) -> Self {
        Self { group: text::name(group), ..self }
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
