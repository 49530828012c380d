//! The traversal of benches, orders and jobs.

use super::definitions::visit_choice;
use super::{Defined, Visit, Visitor};
use crate::content::def::RecipeDef;
use crate::save::crafting::bench::{SavedBench, SavedOrder};
use crate::save::crafting::job::{SavedHeld, SavedJob};
use crate::save::crafting::{SavedCrafting, SavedPerks};

impl Visit for SavedCrafting {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { benches, jobs, recipes, routes, perks, requests } = self;
        requests.visit(v);
        benches.visit(v);
        jobs.visit(v);
        recipes.visit(v);
        // The jobs of two unlike recipes can no longer be told apart, so neither counts as unchanged.
        v.keys(Defined::Recipe, recipes, |one, other| {
            if *one != other {
                *one = RecipeDef::new();
            }
        });
        routes.visit(v);
        perks.retain_mut(|SavedPerks { of, modifiers, learned, routes }| {
            modifiers.visit(v);
            v.name_set(Defined::Recipe, learned);
            routes.visit(v);
            v.keeps(of)
        });
    }
}

impl Visit for SavedBench {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            id,
            born,
            about,
            kind,
            at,
            team,
            station,
            input,
            output,
            fuel,
            carry,
            orders,
            served: _,
            staffed: _,
            crew: _,
            // A migration takes this away before any visit.
            supplied: _,
            cap: _,
            speed: _,
            random: _,
            burn: _,
        } = self;
        v.id(id);
        v.birth(born);
        about.visit(v);
        v.optional_name(Defined::Kind, kind);
        at.visit(v);
        team.visit(v);
        v.optional_name(Defined::Station, station);
        for link in [input, output, fuel] {
            link.visit(v);
        }
        v.keys(Defined::Recipe, carry, |_, _| {});
        orders.visit(v);
    }
}

impl Visit for SavedOrder {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            born,
            recipe,
            job,
            since,
            only,
            count: _,
            supply: _,
            spent: _,
            yielded: _,
            times: _,
            within: _,
            resume_at: _,
            priority: _,
            met: _,
        } = self;
        for choice in only.iter_mut().flatten() {
            if let Some(new) = visit_choice(v, choice) {
                *choice = new.into();
            }
        }
        v.birth(born);
        v.moment(since);
        v.name(Defined::Recipe, recipe);
        v.optional_id(job);
    }
}

impl Visit for SavedJob {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            id,
            born,
            rank,
            about,
            recipe,
            crafter,
            bench,
            station,
            ended,
            to,
            escrow,
            part_of,
            state: _,
            reason: _,
            count: _,
            done: _,
            when_full: _,
            ordered: _,
            request: _,
            ticks: _,
            cost: _,
            output: _,
            seed: _,
            carry: _,
            work: _,
        } = self;
        v.id(id);
        v.birth(born);
        v.birth(rank);
        about.visit(v);
        v.name(Defined::Recipe, recipe);
        v.optional_id(crafter);
        v.optional_id(bench);
        v.optional_name(Defined::Station, station);
        v.optional_moment(ended);
        v.optional_id(part_of);
        to.visit(v);
        escrow.visit(v);
    }
}

impl Visit for SavedHeld {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { stack, from } = self;
        stack.visit(v);
        v.id(from);
    }
}
