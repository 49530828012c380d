//! The traversal of requests.

use super::{Defined, Visit, Visitor};
use crate::save::requests::{SavedCall, SavedGoal, SavedRequest, SavedStep};

impl Visit for SavedRequest {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            job,
            goals,
            to,
            from,
            steps,
            stints,
            parts,
            lots,
            missing,
            calls,
            tried_at,
            due,
            within: _,
            stirred: _,
            shaken: _,
            stale: _,
            resigned: _,
            news: _,
            started: _,
        } = self;
        v.id(job);
        for SavedGoal { items, delivered: _, borrowed: _ } in goals {
            items.visit(v);
        }
        for container in to.iter_mut().chain(from) {
            v.id(container);
        }
        steps.visit(v);
        for (bench, _step, _units, last) in stints {
            v.id(bench);
            v.optional_moment(last);
        }
        for (part, _step, _counted, _left) in parts {
            v.id(part);
        }
        lots.retain_mut(|(place, lot)| {
            lot.visit(v);
            v.keeps(place)
        });
        missing.visit(v);
        calls.visit(v);
        v.optional_moment(tried_at);
        v.optional_moment(due);
    }
}

impl Visit for SavedStep {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { recipe, picks, gives, benches, times: _, done: _, ticks: _, factor: _ } = self;
        v.optional_name(Defined::Recipe, recipe);
        for (_line, item, _count, _is_tool) in picks {
            v.name(Defined::Item, item);
        }
        for (item, _count, _millionths) in gives {
            v.name(Defined::Item, item);
        }
        for bench in benches {
            v.id(bench);
        }
    }
}

impl Visit for SavedCall {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { at, since, needs, awaited, hauls } = self;
        v.id(at);
        v.moment(since);
        needs.visit(v);
        awaited.visit(v);
        for (owner, from, load) in hauls {
            v.optional_id(owner);
            v.optional_object(from);
            load.visit(v);
        }
    }
}
