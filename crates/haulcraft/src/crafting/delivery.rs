//! Handing finished units over: all their outputs and remainders, or none.

use smallvec::SmallVec;

use super::routing::Aim;
use super::site::Sources;
use super::watch::{Signal, Signals};
use super::yields::{Run, luck};
use super::{Carry, Crafting, Finished, Held, Job, Scene, tools};
use crate::base::{
    ContainerId, Error, ErrorCode, Fixed, JobId, Position, Result, Stack, Team, Value,
};
use crate::content::Recipe;
use crate::inventory::{Direction, Overflow, Stacks, Store};
use crate::world::events::Reason;
use crate::world::{Change, EventKind, Topic};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handover {
    Store,
    Drop,
}

type Inputs = SmallVec<[(usize, Stack); 4]>;

/// What a delivery makes, and where each stack goes: to a container, or to the ground.
type Goods = SmallVec<[(Option<ContainerId>, Stack); 2]>;

impl Job {
    /// Copies of what the next `units` use up.
    fn next_inputs(&self, recipe: &Recipe, units: u64) -> Inputs {
        let mut inputs = Inputs::new();
        for (index, (line, held)) in recipe.inputs.iter().zip(&self.escrow).enumerate() {
            let mut left = line.count.saturating_mul(units);
            for Held { stack, .. } in held {
                if left == 0 {
                    break;
                }
                inputs.push((index, stack.with_count(stack.count.min(left))));
                left -= stack.count.min(left);
            }
        }
        inputs
    }
}

impl Crafting {
    /// Delivers the job's next `units`. If it fails, nothing has changed.
    pub(super) fn deliver(
        &mut self,
        store: &mut Store,
        id: JobId,
        units: u64,
        handover: Handover,
    ) -> Result<()> {
        let (inputs, goods, carry) = self.make(store, id, units, handover)?;
        let at = self.scene(store, &self.jobs[id].site).at();
        store.atomically(|store| place(store, &goods, at))?;

        for (_, input) in &inputs {
            let mut input = input.clone();
            if input.contents().is_some()
                && goods.iter().any(|(_, made)| made.contents() == input.contents())
            {
                input.edit(|extra| extra.contents = None);
            }
            store.discard(input, Reason::Consumed, at);
        }
        for &(container, ref made) in &goods {
            if let Some(to) = container {
                self.hand_to_whole(store, id, to, made);
            }
            let Stack { item, count, .. } = *made;
            store.book(item, Direction::In, Reason::Crafted, count);
            store.world.emit(Topic::Crafting, id, || EventKind::Crafted { item, count, container });
        }
        self.keep_carry(id, carry);
        self.spend(store, id, units, at);
        Ok(())
    }

    /// What the job's next units would use up and make, and the carry after them.
    fn make(
        &self,
        store: &Store,
        id: JobId,
        units: u64,
        handover: Handover,
    ) -> Result<(Inputs, Goods, Carry)> {
        let job = &self.jobs[id];
        let scene = self.scene(store, &job.site);
        let recipe = scene.recipe();
        let owed = scene.bench().map_or(Some(&job.carry), |bench| bench.carry.get(&job.recipe));
        let mut carry = owed.cloned().unwrap_or_default();
        let inputs = job.next_inputs(recipe, units);
        let (range, factor, seed) = (job.done..job.done + units, job.terms.output, Some(job.seed));
        let run = Run { store, recipe, units: range, inputs: &inputs, factor, seed };
        let mut outputs = run.outputs(&mut carry);
        finish(scene, job, &inputs, &mut outputs)?;
        let mut goods = Goods::new();
        for stack in outputs.into_iter().chain(run.remainders()) {
            let to = (handover == Handover::Store)
                .then(|| scene.destination(job.to.as_ref(), stack.item));
            goods.push((to.transpose()?, stack));
        }
        Ok((inputs, goods, carry))
    }

    /// What the job's next unit would make, and where each stack would go.
    pub fn next_goods(&self, store: &Store, id: JobId) -> Vec<(ContainerId, Stack)> {
        let goods =
            self.make(store, id, 1, Handover::Store).into_iter().flat_map(|(_, goods, _)| goods);
        goods.filter_map(|(to, stack)| Some((to?, stack))).collect()
    }

    /// Takes delivered units off the job's escrow, tools and work.
    fn spend(&mut self, store: &mut Store, id: JobId, units: u64, at: Position) {
        let job = &mut self.jobs[id];
        let recipe = &store.world.content[job.site.recipe];
        let (inputs, held_tools) = job.escrow.split_at_mut(recipe.inputs.len());
        for (line, held) in recipe.inputs.iter().zip(inputs) {
            Held::split_front(held, line.count.saturating_mul(units));
        }
        for (index, held) in held_tools.iter_mut().enumerate() {
            let tool = store.world.content[job.site.recipe].tools[index].clone();
            tools::wear(store, id, &tool, held, units, at);
        }
        job.work -= job.unit_work() * units;
        job.done += units;
        store.world.changes.extend(job.part_of.map(Change::Job));
        store.world.emit(Topic::Crafting, id, || EventKind::JobProgressed { done: job.done });
        if let Some(bench) = job.site.bench
            && self.benches[bench].is_staffed
        {
            self.watch.finished.push(bench);
        }
        self.recount(store, id);
    }

    fn keep_carry(&mut self, id: JobId, carry: Carry) {
        let job = &mut self.jobs[id];
        let Some(bench) = job.site.bench else { return job.carry = carry };
        let owed = &mut self.benches[bench].carry;
        if owed.get(&job.recipe).map_or(&[][..], |owed| owed) != &carry[..] {
            match carry.is_empty() {
                true => owed.remove(&job.recipe),
                false => owed.insert(job.recipe.clone(), carry),
            };
            // What the bench's other jobs make next has changed with it.
            self.watch.touch(bench);
        }
    }

    /// How many units from the next one on make the very same, at least 1.
    pub(super) fn alike_units(&self, store: &Store, id: JobId) -> u64 {
        let job = &self.jobs[id];
        let recipe = &store.world.content[job.site.recipe];
        if recipe.has_chance() || !job.terms.output.magnitude().is_multiple_of(Fixed::SCALE) {
            return 1;
        }
        let lines = recipe.inputs.iter().zip(&job.escrow);
        let runs =
            lines.map(|(line, held)| held.front().map_or(0, |held| held.stack.count) / line.count);
        runs.fold(job.left(), u64::min).max(1)
    }

    /// All that could let the next unit be delivered, or change why it cannot be.
    pub(super) fn delivery_signals(&self, store: &Store, id: JobId, why: &Error) -> Signals {
        let (job, mut signals) = (&self.jobs[id], Signals::default());
        let scene = self.scene(store, &job.site);
        for owner in job.site.owners() {
            signals.object(owner);
        }
        let inputs = job.next_inputs(scene.recipe(), 1);
        let remainders =
            inputs.iter().filter_map(|(_, input)| scene.content()[input.item].remainder);
        let items = scene.recipe().outputs.iter().map(|output| output.item).chain(remainders);
        let only_item = (items.clone().count() == 1).then(|| items.clone().next()).flatten();
        let (mut destinations, mut missing) = (Sources::new(), false);
        for aim in items.map(|item| scene.aim(job.to.as_ref(), item)) {
            let Ok(aim) = aim else { continue };
            let found = scene.reach(&aim).ok();
            match &aim {
                Aim::Request(to) | Aim::Bench(to) => signals.meaning(store, to, found),
                Aim::Routed(to, _) => signals.meaning(store, to, found),
                Aim::Main => {}
            }
            match found {
                Some(to) if destinations.contains(&to) => {}
                Some(to) => destinations.push(to),
                None => missing = true,
            }
        }
        let asks_seams =
            self.seams.routers.names().chain(self.seams.modifiers.names()).next().is_some()
                || destinations.iter().any(|to| !store.containers[*to].spec.rules.is_empty());
        signals.add(if asks_seams { Signal::Seams } else { Signal::Routes });
        match (&destinations[..], only_item) {
            (&[to], Some(item)) if why.code() == ErrorCode::NoSpace => {
                signals.room_for(store, to, item);
            }
            (all, _) => {
                for to in all.iter() {
                    signals.room(store, *to, all.len() > 1);
                }
            }
        }
        // The loss of one of the crafter's containers can uncover another, or make it the main one.
        if missing && let Some(crafter) = job.site.crafter {
            for (_, part) in store.world.directory.of(crafter).parts.iter() {
                signals.object(*part);
            }
        }
        signals
    }
}

/// Lets the host's modifiers set the data of one unit's outputs.
fn finish(scene: Scene<'_>, job: &Job, inputs: &Inputs, outputs: &mut Stacks) -> Result<()> {
    for (name, modifier) in scene.crafting.seams.modifiers.iter() {
        let inputs: Stacks = inputs.iter().map(|(_, stack)| stack.clone()).collect();
        for (index, stack) in outputs.iter_mut().enumerate() {
            // A modifier rolls on a stream of its own, so that its result is independent of the
            // output's chance.
            let roll =
                luck(!job.seed, job.done, index).below(1 << 53) as f64 / (1_u64 << 53) as f64;
            let item = &scene.content()[stack.item];
            let finished = Finished { craft: scene.context(), item, inputs: &inputs, roll };
            let mut data = stack.data().clone();
            (modifier.finish(&finished, &mut data))
                .and_then(|()| Ok(data.values().try_for_each(Value::check)?))
                .map_err(|error| Error::seam(name, error))?;
            stack.edit(|extra| extra.data = data);
        }
    }
    Ok(())
}

fn place(store: &mut Store, goods: &Goods, at: Position) -> Result<()> {
    let mut served = Sources::new();
    for (_, stack) in goods {
        if let Some(contents) = stack.contents()
            && let Some(spec) = store.world.content[stack.item].container.clone()
        {
            // The inherited inside takes the new item's rules, and what it cannot hold falls here.
            store.place_container(contents, at, Team::NONE);
            store.set_spec(contents, spec, Overflow::Drop)?;
            store.place_container(contents, Position::default(), Team::NONE);
        }
    }
    for (to, stack) in goods {
        match *to {
            None => store.lay(stack.clone(), at),
            Some(id) if goods.len() == 1 => store.put(id, std::slice::from_ref(stack))?,
            Some(id) if served.contains(&id) => {}
            Some(id) => {
                served.push(id);
                let together = goods.iter().filter(|(other, _)| other == to);
                store.put(id, &together.map(|(_, stack)| stack.clone()).collect::<Stacks>())?;
            }
        }
    }
    Ok(())
}
