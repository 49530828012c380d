//! The saved containers, ground and ledger.

use std::sync::Arc;

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;

use super::reader::{Reader, ensure};
use super::stack::SavedStack;
use super::table::{Purpose, SavedTable, Templates};
use super::world::About;
use super::{AdjustmentKind, SaveError, is_default};
use crate::base::{
    ActorId, ContainerId, GroundId, Name, ObjectId, ObjectKind, Position, SortedMap, Team, Ticks,
    limits,
};
use crate::content::ContainerSpec;
use crate::content::def::{Container, Role};
use crate::inventory::{ContainerState, Direction, GroundState, Layout, Slots, Store};
use crate::world::events::Reason;

pub(super) type SavedContainers = SavedTable<SavedContainer, ContainerTemplate>;

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ContainerTemplate {
    /// The item whose `container` gives the rules, in place of `fields`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub item: Option<Name>,
    /// Its kind, and what overrides that.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "definitions")]
    pub fields: Container,
    /// How many slots that came to, for when the kind or item is gone.
    pub slots: u32,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedContainer {
    pub id: ContainerId,
    pub born: u64,
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
    pub template: u32,
    /// Its actor, bench or robot. The inside of an item names itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<ObjectId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Position,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Team,
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub stacks: SortedMap<u32, SavedStack>,
    /// Quarter turns, by slot.
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub turns: SortedMap<u32, u8>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedGround {
    pub id: GroundId,
    pub born: u64,
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
    pub at: Position,
    pub stack: SavedStack,
    pub since: Ticks,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Team,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dropper: Option<ActorId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub forbidden: bool,
}

/// By item and reason.
pub(super) type SavedLedger = SortedMap<Name, SortedMap<Reason, Flow>>;

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Flow {
    #[serde(skip_serializing_if = "is_default")]
    pub entered: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub left: u64,
}

pub(super) fn save_containers(store: &Store, purpose: Purpose<'_>) -> SavedContainers {
    let mut templates = Templates::new();
    let table = SavedTable::of(&store.containers, purpose, |id, container| {
        let (spec, slots) = (&container.spec, &container.slots);
        let template = || {
            let fields = if spec.item.is_some() { Container::new() } else { spec.source.clone() };
            ContainerTemplate { item: spec.item.clone(), fields, slots: spec.slots }
        };
        // An inert container has no grid, but keeps its stacks' turns for when its kind or item
        // returns.
        let may_turn = spec.grid.is_some() || spec.item.is_some() || spec.source.kind.is_some();
        let (mut stacks, mut turns) = (SortedMap::new(), SortedMap::new());
        if !slots.is_empty() {
            for (slot, stack) in slots.iter() {
                stacks.insert(slot, SavedStack::of(store, &stack));
                if may_turn && slots.turns(slot) != 0 {
                    turns.insert(slot, slots.turns(slot));
                }
            }
        }
        SavedContainer {
            id,
            born: container.born,
            about: About::of(store, id),
            template: templates.number(spec, template),
            owner: if container.is_item() { Some(id.into()) } else { container.owner },
            at: container.at,
            team: container.team,
            stacks,
            turns,
        }
    });
    SavedTable { templates: templates.list, ..table }
}

pub(super) fn save_ground(store: &Store, purpose: Purpose<'_>) -> SavedTable<SavedGround> {
    SavedTable::of(&store.ground, purpose, |id, ground| SavedGround {
        id,
        born: ground.born,
        about: About::of(store, id),
        at: ground.at,
        stack: SavedStack::of(store, &ground.stack),
        since: ground.since,
        team: ground.team,
        dropper: ground.dropper,
        forbidden: ground.forbidden,
    })
}

pub(super) fn save_ledger(store: &Store) -> SavedLedger {
    let rows = store.world.content.items().iter().map(|item| {
        let sums = |reason: &Reason| {
            let entered = store.ledger.entered(item.id, *reason);
            (*reason, Flow { entered, left: store.ledger.left(item.id, *reason) })
        };
        (
            item.name.clone(),
            Reason::ALL
                .iter()
                .map(sums)
                .filter(|(_, sums)| !is_default(sums))
                .collect::<SortedMap<_, _>>(),
        )
    });
    rows.filter(|(_, row)| !row.is_empty()).collect()
}

pub(super) fn save_durability(store: &Store) -> SortedMap<Name, u32> {
    let held = store.world.content.items().iter().filter(|item| store.ledger.total(item.id) > 0);
    held.filter_map(|item| Some((item.name.clone(), item.durability?))).collect()
}

/// How many slots of a container may take memory without holding anything.
const SPARE_SLOTS: u32 = 256;

pub(super) fn load(
    reader: &mut Reader<'_>,
    containers: &SavedContainers,
    ground: &SavedTable<SavedGround>,
    ledger: &SavedLedger,
) -> Result<(), SaveError> {
    // Placeholders come first, so that a definition which names one reads the same on every load.
    for name in ledger.keys() {
        reader.item(name);
    }
    let specs: Vec<_> =
        containers.templates.iter().map(|template| load_template(reader, template)).collect();
    let states = containers.read(|saved| {
        let Rules { spec, .. } = specs
            .get(saved.template as usize)
            .ok_or_else(|| SaveError::damaged("a template is missing"))?;
        let may_own = |owner: ObjectId| {
            matches!(owner.kind(), ObjectKind::Actor | ObjectKind::Bench | ObjectKind::Robot)
        };
        ensure(
            saved.owner.is_none_or(|owner| may_own(owner) || owner == saved.id.into()),
            "a container has an impossible owner",
        )?;
        let (at, team) = (reader.position(saved.at)?, reader.team(saved.team)?);
        saved.about.load(reader, saved.id)?;
        let mut state =
            ContainerState::new(reader.born(saved.born)?, spec.clone(), saved.owner, at, team);
        if spec.slots > SPARE_SLOTS {
            state.slots = Slots::new(SPARE_SLOTS);
        }
        Ok((saved.id, state))
    })?;
    containers.enter(&mut reader.store.containers, states)?;
    for saved in &containers.objects {
        reader.store.link_container(saved.id);
        let Rules { lack, ignored, .. } = &specs[saved.template as usize];
        load_stacks(reader, saved, lack.is_some())?;
        if let Some(lack) = lack {
            reader.note_on(saved.id, AdjustmentKind::Inert, format!(" takes nothing in: {lack}"));
        }
        reader.note_ignored(saved.id, ignored);
    }
    let store = &*reader.store;
    ensure(
        containers
            .objects
            .iter()
            .all(|saved| store.outward(saved.id).nth(limits::NESTING).is_none()),
        "containers nest too deeply",
    )?;

    let states = ground.read(|saved| Ok((saved.id, load_ground(reader, saved)?)))?;
    ground.enter(&mut reader.store.ground, states)?;
    for saved in &ground.objects {
        reader.store.link_ground(saved.id);
    }
    for (name, row) in ledger {
        let item = reader.item(name);
        for (reason, Flow { entered, left }) in row {
            reader.store.ledger.add(item, Direction::In, *reason, *entered);
            reader.store.ledger.add(item, Direction::Out, *reason, *left);
        }
    }
    Ok(())
}

/// A template, as far as the content allows it.
struct Rules {
    spec: Arc<ContainerSpec>,
    /// What the content lacks, if that makes the container inert.
    lack: Option<String>,
    ignored: Option<String>,
}

fn load_template(reader: &Reader<'_>, saved: &ContainerTemplate) -> Rules {
    let (source, item) = (saved.fields.template(), saved.item.clone());
    let content = reader.store.world.content.clone();
    let lack = match (&item, &source.kind) {
        (Some(name), _) => {
            match content.item_id(name).ok().and_then(|id| content[id].container.clone()) {
                Some(spec) => return Rules { spec, lack: None, ignored: None },
                None => format!("there is no item {name:?} that is a container"),
            }
        }
        (_, Some(kind)) if !content.def.container_kinds.contains_key(kind) => {
            format!("there is no container kind {kind:?}")
        }
        _ => {
            let (spec, ignored) = reader.compile(|cx| ContainerSpec::compile(cx, &source));
            return Rules { spec: Arc::new(spec), lack: None, ignored };
        }
    };
    let inert = Container::new()
        .slots(saved.slots.min(limits::SLOTS))
        .accepts([""; 0])
        .role(Role::Private)
        .spoil_rate(0);
    let (spec, ignored) = reader.compile(|cx| ContainerSpec::compile(cx, &inert));
    Rules { spec: Arc::new(ContainerSpec { source, item, ..spec }), lack: Some(lack), ignored }
}

fn load_stacks(
    reader: &mut Reader<'_>,
    saved: &SavedContainer,
    inert: bool,
) -> Result<(), SaveError> {
    let spec = reader.store.containers[saved.id].spec.clone();
    let mut layout = spec.grid.map(|_| Layout::empty());
    for (&slot, stack) in &saved.stacks {
        let mut stack = stack.load(reader, saved.id.into())?;
        let (store, content) = (&*reader.store, &reader.store.world.content);
        let possible = store
            .outward(saved.id)
            .enumerate()
            .all(|(depth, id)| depth < limits::NESTING && Some(id) != stack.contents());
        ensure(possible, "a container is inside itself, or nested too deeply")?;
        let turns = match saved.turns.get(&slot) {
            Some(turns) if inert || layout.is_some() => turns % 4,
            _ => 0,
        };
        let equipped = spec.equip.is_empty()
            || !reader.content_changed
            || spec.slot_accepts(content, slot, &stack);
        let fits = slot < spec.slots
            && (equipped || content[stack.item].placeholder)
            && layout
                .as_mut()
                .is_none_or(|layout| layout.take(content, &spec, &stack, slot, turns));
        if fits {
            let kept = stack.count.min(content[stack.item].stack.into());
            reader.store.write_slot(saved.id, slot, Some(&stack.with_count(kept)), turns);
            stack.count -= kept;
        }
        if stack.count > 0 {
            reader.misfits.push((saved.id, stack));
        }
    }
    Ok(())
}

fn load_ground(reader: &mut Reader<'_>, saved: &SavedGround) -> Result<GroundState, SaveError> {
    saved.about.load(reader, saved.id)?;
    ensure(saved.stack.robot.is_none(), "a carried robot lies on the ground")?;
    Ok(GroundState {
        born: reader.born(saved.born)?,
        at: reader.position(saved.at)?,
        stack: saved.stack.load(reader, saved.id.into())?,
        since: reader.past(saved.since)?,
        team: reader.team(saved.team)?,
        dropper: saved.dropper,
        forbidden: saved.forbidden,
        claimed_by: None,
    })
}
