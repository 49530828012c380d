//! The saved timed effects, pickups and magnets.

use std::sync::Arc;

use macro_rules_attribute::macro_rules_derive;
use serde::{Deserialize, Serialize};

use super::reader::{Reader, ensure};
use super::table::{Purpose, SavedTable, Templates};
use super::world::{About, SavedRng};
use super::{AdjustmentKind, SaveError, is_default};
use crate::base::{ActorId, Fixed, GroundId, Name, Order, PickupId, Position, Team, Ticks};
use crate::content::def::Pickup;
use crate::effects::{Effects, Hold, Lasting, PickupSpec, PickupState, Pickups, TimedEffect};
use crate::inventory::Store;

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Default, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SavedEffects {
    /// By actor, then oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub timed: Vec<SavedTimed>,
    #[serde(skip_serializing_if = "SavedTable::is_unused")]
    pub pickups: SavedTable<SavedPickup, Pickup>,
    /// The stacks that magnets have yet to be offered, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub to_pull: Vec<GroundId>,
    /// The magnets that have yet to sweep, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub to_sweep: Vec<ActorId>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedTimed {
    #[serde(default)]
    pub on: Option<ActorId>,
    pub effect: Name,
    /// The effect that was applied: this one, or a composite around it.
    pub applied: Name,
    #[serde(default)]
    pub until: Option<Ticks>,
    pub what: SavedLasting,
    /// The worn item that it lasts for, and which of the actor's such items that is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub worn: Option<(Name, u32)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum SavedLasting {
    Regen {
        amount: Fixed,
        every: Ticks,
        next: Ticks,
    },
    Shield {
        left: Fixed,
    },
    #[serde(rename = "persistent_vfx")]
    Vfx {
        name: Arc<str>,
    },
    Buff {
        stat: Name,
        add: Fixed,
        multiply: Fixed,
    },
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedPickup {
    pub id: PickupId,
    pub born: u64,
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
    pub template: u32,
    pub at: Position,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Team,
    pub random: SavedRng,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gone: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub back_at: Option<Ticks>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holds: Vec<SavedHold>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedHold {
    pub actor: ActorId,
    pub since: Ticks,
    pub until: Ticks,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reported: bool,
}

pub(super) fn save(effects: &Effects, store: &Store, purpose: Purpose<'_>) -> SavedEffects {
    let mut bearers: Vec<_> = effects.timed.running.iter().collect();
    bearers.order_by_key(|(on, _)| **on);
    let timed =
        bearers.into_iter().flat_map(|(on, all)| all.iter().map(|e| save_timed(store, *on, e)));
    let mut templates = Templates::new();
    let pickups = SavedTable::of(&effects.pickups.all, purpose, |id, pickup| SavedPickup {
        id,
        born: pickup.born,
        about: About::of(store, id),
        template: templates.number(&pickup.spec, || pickup.spec.source.clone()),
        at: pickup.at,
        team: pickup.team,
        random: pickup.rng.into(),
        gone: pickup.is_gone,
        back_at: pickup.back_at,
        holds: (pickup.holds.iter())
            .map(|&Hold { actor, since, until, reported }| SavedHold {
                actor,
                since,
                until,
                reported,
            })
            .collect(),
    });
    let stacks = effects.magnets.stacks.iter().map(|(_, id)| *id);
    let actors = effects.magnets.actors.iter().map(|(_, id)| *id);
    SavedEffects {
        timed: timed.collect(),
        pickups: SavedTable { templates: templates.list, ..pickups },
        to_pull: stacks.filter(|id| store.ground.contains(*id)).collect(),
        to_sweep: actors.filter(|id| store.world.actors.contains(*id)).collect(),
    }
}

pub(super) fn save_timed(store: &Store, on: Option<ActorId>, entry: &TimedEffect) -> SavedTimed {
    let TimedEffect { effect, applied, until, what, worn } = entry.clone();
    let what = match what {
        Lasting::Regen { amount, every, next } => SavedLasting::Regen { amount, every, next },
        Lasting::Shield { left } => SavedLasting::Shield { left },
        Lasting::Vfx { name } => SavedLasting::Vfx { name },
        Lasting::Buff { stat, add, multiply } => SavedLasting::Buff { stat, add, multiply },
    };
    let worn = worn.map(|(item, nth)| (store.world.content[item].name.clone(), nth));
    SavedTimed { on, effect, applied, until, what, worn }
}

/// The containers, the ground and the actors are loaded by now. Timers are set afterwards.
pub(super) fn load(
    reader: &mut Reader<'_>,
    effects: &mut Effects,
    saved: &SavedEffects,
) -> Result<(), SaveError> {
    for timed in &saved.timed {
        // Under other content, gear is put on anew.
        if timed.worn.is_some() && reader.content_changed {
            continue;
        }
        let entry = load_timed(reader, timed)?;
        if reader.store.world.content.def.effects.contains_key(&entry.effect) {
            effects.timed.running.entry(timed.on).or_default().push(entry);
        } else {
            let (kind, effect) = (entry.kind(), entry.effect);
            let message = format!("a running {kind} has ended: there is no effect {effect:?}");
            reader.note(AdjustmentKind::Ignored, message);
        }
    }
    let specs: Vec<_> = saved.pickups.templates.iter().map(|def| load_spec(reader, def)).collect();
    let all = saved.pickups.load(|pickup| Ok((pickup.id, load_pickup(reader, pickup, &specs)?)))?;
    effects.pickups = Pickups::restore(&reader.store.world, all);
    effects.restore_gear(reader.store, reader.content_changed);
    load_magnets(reader, effects, saved)
}

pub(super) fn load_timed(
    reader: &mut Reader<'_>,
    saved: &SavedTimed,
) -> Result<TimedEffect, SaveError> {
    let on_nobody = matches!(saved.what, SavedLasting::Vfx { .. });
    let borne = saved.on.map_or(on_nobody, |actor| reader.store.world.actors.contains(actor));
    ensure(borne, "a timed effect is on an actor who is not there")?;
    let size = |number: Fixed| {
        ensure(number >= Fixed::ZERO, "a timed effect is negative")?;
        Ok::<_, SaveError>(number)
    };
    let what = match saved.what.clone() {
        SavedLasting::Regen { amount, every, next } => Lasting::Regen {
            amount: size(amount)?,
            every: reader.ticks(every)?.max(1),
            next: reader.due(next)?,
        },
        SavedLasting::Shield { left } => Lasting::Shield { left: size(left)? },
        SavedLasting::Vfx { name } => Lasting::Vfx { name },
        SavedLasting::Buff { stat, add, multiply } => {
            Lasting::Buff { stat, add, multiply: size(multiply)? }
        }
    };
    let worn = saved.worn.as_ref().map(|(item, nth)| (reader.item(item), *nth));
    Ok(TimedEffect {
        worn,
        effect: saved.effect.clone(),
        applied: saved.applied.clone(),
        until: saved.until.map(|until| reader.due(until)).transpose()?,
        what,
    })
}

/// The rules, and if they are inert, why.
fn load_spec(reader: &Reader<'_>, def: &Pickup) -> (Arc<PickupSpec>, Option<String>) {
    match PickupSpec::compile(&reader.store.world.content, def.clone()) {
        Ok(spec) => (Arc::new(spec), None),
        Err(error) => (Arc::new(PickupSpec::inert(def.clone())), Some(error.cause().to_string())),
    }
}

fn load_pickup(
    reader: &mut Reader<'_>,
    saved: &SavedPickup,
    specs: &[(Arc<PickupSpec>, Option<String>)],
) -> Result<PickupState, SaveError> {
    saved.about.load(reader, saved.id)?;
    let (spec, lack) = (specs.get(saved.template as usize))
        .ok_or_else(|| SaveError::damaged("a pickup has no template"))?;
    let label = |reader: &Reader<'_>| reader.store.world.directory.label(saved.id);
    if let Some(lack) = lack {
        reader.note(AdjustmentKind::Inert, format!("{} is kept, inert: {lack}", label(reader)));
    }
    let mut holds = Vec::new();
    for &SavedHold { actor, since, until, reported } in &saved.holds {
        ensure(reader.store.world.actors.contains(actor), "a pickup is held by nobody")?;
        holds.push(Hold { actor, since: reader.past(since)?, until: reader.due(until)?, reported });
    }
    let mut pickup = PickupState {
        born: reader.born(saved.born)?,
        at: reader.position(saved.at)?,
        team: reader.team(saved.team)?,
        spec: spec.clone(),
        rng: saved.random.into(),
        is_gone: saved.gone,
        back_at: saved.back_at.map(|due| reader.due(due)).transpose()?,
        holds: Vec::new(),
    };
    holds.retain(|hold| pickup.can_be_held(&reader.store.world, hold));
    if holds.len() < saved.holds.len() {
        let message = format!("a hold on {} is cancelled: its rules changed", label(reader));
        reader.note(AdjustmentKind::Ignored, message);
    }
    pickup.holds = holds;
    Ok(pickup)
}

fn load_magnets(
    reader: &Reader<'_>,
    effects: &mut Effects,
    saved: &SavedEffects,
) -> Result<(), SaveError> {
    let (store, magnets) = (&*reader.store, &mut effects.magnets);
    for (id, actor) in store.world.actors.iter().filter(|(_, actor)| actor.magnet > 0) {
        magnets.track(store, id);
        // Wake each magnet: a stack that it left lying may fit under the new rules.
        if reader.content_changed {
            magnets.actors.insert((actor.born, id));
        }
    }
    let missing = || SaveError::damaged("a magnet waits for something that is not there");
    for id in &saved.to_pull {
        magnets.stacks.insert((store.ground.get(*id).ok_or_else(missing)?.born, *id));
    }
    for id in &saved.to_sweep {
        magnets.actors.insert((store.world.actors.get(*id).ok_or_else(missing)?.born, *id));
    }
    Ok(())
}
