//! The traversal of the file, the world, the inventory and the effects.

use super::{Defined, Visit, Visitor};
use crate::save::effects::{SavedEffects, SavedHold, SavedLasting, SavedPickup, SavedTimed};
use crate::save::inventory::{ContainerTemplate, SavedContainer, SavedGround};
use crate::save::stack::SavedStack;
use crate::save::table::{NoTemplate, SavedTable};
use crate::save::world::{About, SavedActor, SavedCooldown, SavedWorld};
use crate::save::{SaveFile, State};
use crate::world::CooldownKey;

impl Visit for SaveFile {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            state,
            ledger,
            durability,
            asleep,
            haulcraft_save: _,
            content: _,
            ticks_per_second: _,
            seams: _,
            export: _,
        } = self;
        state.visit(v);
        v.keys(Defined::Item, ledger, |row, other| {
            for (reason, flow) in other {
                let sum = row.entry(reason).or_default();
                sum.entered = sum.entered.wrapping_add(flow.entered);
                sum.left = sum.left.wrapping_add(flow.left);
            }
        });
        v.keys(Defined::Item, durability, |first, other| *first = other.max(*first));
        for id in asleep {
            v.id(id);
        }
    }
}

impl Visit for State {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { world, containers, ground, crafting, effects, robots } = self;
        world.visit(v);
        containers.visit(v);
        ground.visit(v);
        crafting.visit(v);
        effects.visit(v);
        robots.visit(v);
    }
}

impl<T: Visit, D: Visit> Visit for SavedTable<T, D> {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { templates, objects, vacant: _, digest: _ } = self;
        templates.visit(v);
        objects.visit(v);
    }
}

impl Visit for NoTemplate {
    fn visit(&mut self, _: &mut dyn Visitor) {
        match *self {}
    }
}

impl Visit for SavedWorld {
    fn visit(&mut self, v: &mut dyn Visitor) {
        // The clock, the count of births and the labels are what the visited values count in.
        let Self {
            actors,
            now: _,
            births: _,
            labels: _,
            passing_labels: _,
            seed: _,
            random: _,
            vars: _,
        } = self;
        actors.visit(v);
    }
}

impl Visit for About {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { containers, name: _, user: _, vars: _ } = self;
        for id in containers.values_mut() {
            v.id(id);
        }
    }
}

impl Visit for SavedActor {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            id,
            born,
            about,
            kind,
            at,
            team,
            cooldowns,
            health: _,
            max_health: _,
            level: _,
            tags: _,
            wallet: _,
            main: _,
            magnet: _,
            random: _,
        } = self;
        v.id(id);
        v.birth(born);
        about.visit(v);
        v.optional_name(Defined::Kind, kind);
        at.visit(v);
        team.visit(v);
        cooldowns.visit(v);
    }
}

impl Visit for SavedCooldown {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { of, until } = self;
        match of {
            CooldownKey::Effect(name) => v.name(Defined::Effect, name),
            CooldownKey::Recipe(name) => v.name(Defined::Recipe, name),
            CooldownKey::Group(_) => {}
        }
        v.moment(until);
    }
}

impl Visit for SavedStack {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { item, age, contents, robot, count: _, durability: _, data: _ } = self;
        v.name(Defined::Item, item);
        if let Some(age) = age {
            v.age(age);
        }
        v.optional_id(contents);
        v.optional_id(robot);
    }
}

impl Visit for ContainerTemplate {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { item, fields, slots: _ } = self;
        v.optional_name(Defined::Item, item);
        fields.visit(v);
    }
}

impl Visit for SavedContainer {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { id, born, about, owner, at, team, stacks, template: _, turns: _ } = self;
        v.id(id);
        v.birth(born);
        about.visit(v);
        v.optional_object(owner);
        at.visit(v);
        team.visit(v);
        stacks.visit(v);
    }
}

impl Visit for SavedGround {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { id, born, about, at, stack, since, team, dropper, forbidden: _ } = self;
        v.id(id);
        v.birth(born);
        about.visit(v);
        at.visit(v);
        stack.visit(v);
        v.moment(since);
        team.visit(v);
        v.optional_id(dropper);
    }
}

impl Visit for SavedEffects {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { timed, pickups, to_pull, to_sweep } = self;
        timed.visit(v);
        pickups.visit(v);
        for id in to_pull {
            v.id(id);
        }
        for id in to_sweep {
            v.id(id);
        }
    }
}

impl Visit for SavedTimed {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { on, effect, applied, until, what, worn } = self;
        if let Some((item, _)) = worn {
            v.name(Defined::Item, item);
        }
        v.optional_id(on);
        v.name(Defined::Effect, effect);
        v.name(Defined::Effect, applied);
        v.optional_moment(until);
        match what {
            SavedLasting::Regen { next, amount: _, every: _ } => v.moment(next),
            SavedLasting::Shield { left: _ }
            | SavedLasting::Vfx { name: _ }
            | SavedLasting::Buff { stat: _, add: _, multiply: _ } => {}
        }
    }
}

impl Visit for SavedPickup {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { id, born, about, at, team, back_at, holds, template: _, random: _, gone: _ } =
            self;
        v.id(id);
        v.birth(born);
        about.visit(v);
        at.visit(v);
        team.visit(v);
        v.optional_moment(back_at);
        holds.visit(v);
    }
}

impl Visit for SavedHold {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { actor, since, until, reported: _ } = self;
        v.id(actor);
        v.moment(since);
        v.moment(until);
    }
}
