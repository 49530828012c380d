//! The traversal of robots and maps.

use super::{Defined, Visit, Visitor};
use crate::robots::Duty;
use crate::save::logistics::{
    SavedCleared, SavedDraw, SavedLoan, SavedSince, SavedTurn, SavedWaiting,
};
use crate::save::robots::{
    SavedEdit, SavedLead, SavedMap, SavedRobot, SavedRobots, SavedShun, SavedTask, SavedWalk,
};

impl Visit for SavedRobots {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            robots,
            maps,
            edits,
            leads,
            waiting,
            turns,
            draws,
            cleared,
            sorted,
            unmanned,
            searched: _,
        } = self;
        for list in [sorted, unmanned] {
            list.retain_mut(|SavedSince { of, since }| {
                v.moment(since);
                v.keeps(of)
            });
        }
        robots.visit(v);
        for SavedMap { space, rows: _ } in maps {
            space.visit(v);
        }
        for SavedEdit { space, change: _ } in edits {
            space.visit(v);
        }
        leads.retain_mut(|SavedLead { id, born }| {
            v.birth(born);
            v.keeps(id)
        });
        for SavedTurn { input, bench, order, picks, loans } in turns {
            v.id(input);
            v.id(bench);
            v.birth(order);
            picks.visit(v);
            for SavedLoan { from, load } in loans {
                v.id(from);
                load.visit(v);
            }
        }
        for SavedDraw { order, from, load } in draws {
            v.birth(order);
            v.id(from);
            load.visit(v);
        }
        for SavedCleared { container, items } in cleared {
            v.id(container);
            for item in items.iter_mut() {
                v.name(Defined::Item, item);
            }
        }
        for SavedWaiting { container, bench, since } in waiting {
            v.id(container);
            v.optional_id(bench);
            for tick in since {
                v.optional_moment(tick);
            }
        }
    }
}

impl Visit for SavedRobot {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            id,
            born,
            about,
            home,
            team,
            cargo,
            hat,
            task,
            at,
            walk,
            busy_since,
            shunned,
            left_shift,
            moved_up,
            template: _,
            fuel: _,
            wet_ticks: _,
            wetness: _,
            distance: _,
            deliveries: _,
            disabled: _,
        } = self;
        v.id(id);
        v.birth(born);
        about.visit(v);
        home.visit(v);
        team.visit(v);
        v.id(cargo);
        v.id(hat);
        task.visit(v);
        at.visit(v);
        walk.visit(v);
        v.moment(busy_since);
        v.optional_moment(left_shift);
        v.optional_moment(moved_up);
        shunned.retain_mut(|SavedShun { id, until }| {
            v.moment(until);
            v.keeps(id)
        });
    }
}

impl Visit for SavedTask {
    fn visit(&mut self, v: &mut dyn Visitor) {
        match self {
            Self::Seeking { since } => v.moment(since),
            Self::Errand { from, to, loads, until, wanted: _, duty } => {
                if let Duty::Bring(request) | Duty::Stow(request) = duty {
                    v.id(request);
                }
                v.optional_object(from);
                v.id(to);
                loads.visit(v);
                v.optional_moment(until);
            }
            Self::Shift { bench, at, since, until } => {
                v.moment(since);
                v.id(bench);
                at.visit(v);
                v.optional_moment(until);
            }
            Self::Carried { by } => v.optional_id(by),
            Self::Parked
            | Self::Returning
            | Self::Charging
            | Self::Broken
            | Self::Resting
            | Self::Blocked { message: _ } => {}
        }
    }
}

impl Visit for SavedWalk {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { via, to, start, covered: _, speed: _ } = self;
        via.visit(v);
        to.visit(v);
        v.moment(start);
    }
}
