//! Runs the model's operations on an economy, and compares the two.

use std::collections::BTreeMap;

use haulcraft::{
    ActorId, Amount, ContainerId, Data, Economy, GroundId, Overflow, Result, Stack, Transaction,
    Value,
};

use super::model::{Model, Pile};
use super::operation::{Operation, Slot, Spot, Target, Want};
use crate::fixture::at;

/// The economy's handles for the model's numbers. Those of things that are gone stay, stale.
pub struct Handles {
    pub actors: [ActorId; 2],
    pub bins: BTreeMap<usize, ContainerId>,
    pub ground: BTreeMap<usize, GroundId>,
}

impl Want {
    pub fn amount(self) -> Amount {
        let amount = Amount::of(self.filter).count(self.count);
        self.mark.into_iter().fold(amount, |amount, mark| amount.data("mark", mark))
    }
}

impl Handles {
    fn slot(&self, (bin, slot): Slot) -> haulcraft::Slot {
        self.bins[&bin].slot(slot as u32)
    }

    fn spot(&self, spot: Spot) -> haulcraft::Spot {
        match spot {
            Spot::Slot(slot) => self.slot(slot).into(),
            Spot::Ground(index) => self.ground[&index].into(),
        }
    }

    fn target(&self, target: Target) -> haulcraft::Target {
        match target {
            Target::Bin(bin) => self.bins[&bin].into(),
            Target::Slot(slot, turns) => haulcraft::Target::Slot(self.slot(slot), turns),
            Target::Ground(x) => at(x).into(),
            Target::DroppedBy(actor) => haulcraft::Target::DroppedBy(self.actors[actor]),
        }
    }

    pub fn run(&self, tx: &mut Transaction<'_>, operation: &Operation) -> Result<u64> {
        use Operation::*;
        let (bin, actors) = (|bin| self.bins[&bin], self.actors);
        match *operation {
            Add(to, want) => tx.add(bin(to), want.amount()),
            AddPartial(to, want) => return tx.add_partial(bin(to), want.amount()),
            Remove(from, want) => tx.remove(bin(from), want.amount()),
            RemovePartial(from, want) => return tx.remove_partial(bin(from), want.amount()),
            Move(from, to, want) => tx.move_items(bin(from), bin(to), want.amount()),
            MovePartial(from, to, want) => {
                return tx.move_partial(bin(from), bin(to), want.amount());
            }
            TakeAll(from, to) => return tx.take_all(bin(from), bin(to)),
            Spawn(x, want) => tx.spawn(at(x), want.amount()).map(drop),
            MoveStack(from, to, count) => tx.move_stack(self.spot(from), self.target(to), count),
            RemoveStack(spot, count) => tx.remove_stack(self.spot(spot), count),
            QuickTransfer(from, to) => return tx.quick_transfer(self.spot(from), bin(to)),
            Split(from, count) => return Ok(tx.split(self.slot(from), count)?.index().into()),
            Merge(from, onto) => return tx.merge(self.spot(from), self.slot(onto)),
            Swap(a, b) => tx.swap(self.slot(a), self.slot(b)),
            Sort(which) => tx.sort(bin(which)),
            Resize(which, slots, true) => tx.resize(bin(which), slots as u32, Overflow::Drop),
            Resize(which, slots, false) => tx.resize(bin(which), slots as u32, Overflow::Refuse),
            SetDurability(spot, left) => tx.set_durability(self.spot(spot), left),
            SetData(spot, mark) => {
                let data = Data::from_iter(mark.map(|mark| ("mark".into(), mark.into())));
                tx.set_data(self.spot(spot), data)
            }
            Credit(actor, sum) => tx.credit(actors[actor], "gold", sum),
            Debit(actor, sum) => tx.debit(actors[actor], "gold", sum),
            Pay(from, to, sum) => tx.pay(actors[from], actors[to], "gold", sum),
            SetHealth(actor, health) => tx.set_health(actors[actor], health.into()),
            MoveActor(actor, x) => tx.move_actor(actors[actor], at(x)),
            SetVar(Some(value)) => tx.set_var(None, "var", value),
            SetVar(None) => tx.remove_var(None, "var"),
            All(ref steps) => {
                return tx.transaction(|tx| steps.iter().map(|step| self.run(tx, step)).sum());
            }
            Each(ref steps) => return Ok(steps.iter().flat_map(|step| self.run(tx, step)).sum()),
            DryRun(ref step) => return tx.dry_run(|tx| self.run(tx, step)),
        }
        .map(|()| 0)
    }

    /// Asserts that the two hold the same, and learns the handles of what is new.
    pub fn compare(&mut self, economy: &Economy, model: &Model) {
        for (index, bin) in model.bins.iter().enumerate() {
            if let Some(x) = bin.as_ref().and_then(|bin| bin.x) {
                let id = self.bins[&index];
                assert_eq!(economy.container(id).unwrap().at(), at(x));
                assert_eq!(real_bin(economy, id), model_bin(model, index), "bin {index}");
                self.learn(economy, model, index, id);
            }
        }
        let real = economy.ground().map(|g| ((g.at(), real_pile(economy, g.stack(), 0)), g));
        let naive = model.ground.iter().enumerate().filter_map(|(index, lying)| {
            lying.as_ref().map(|(x, pile)| ((at(*x), model_pile(model, pile, None)), (index, pile)))
        });
        let ((real, views), (naive, piles)) = (sorted(real), sorted(naive));
        assert_eq!(real, naive, "the ground");
        for (view, (index, pile)) in views.into_iter().zip(piles) {
            self.ground.insert(index, view.id());
            if let Some((bin, id)) = pile.inside.zip(view.stack().contents()) {
                self.learn(economy, model, bin, id);
            }
        }
        assert_eq!(economy.containers().count(), model.bins.iter().flatten().count());
        let actors = self.actors.map(|id| economy.actor(id).unwrap());
        assert_eq!(actors.map(|actor| actor.balance("gold")), model.gold);
        assert_eq!(actors.map(|actor| actor.health().unwrap().to_f64() as u32), model.health);
        assert_eq!(economy.vars(None).get("var").and_then(Value::as_i64), model.var);
    }

    fn learn(&mut self, economy: &Economy, model: &Model, bin: usize, id: ContainerId) {
        self.bins.insert(bin, id);
        for ((_, stack), pile) in
            economy.container(id).unwrap().stacks().zip(model.live(bin).piles())
        {
            if let Some((bin, id)) = pile.inside.zip(stack.contents()) {
                self.learn(economy, model, bin, id);
            }
        }
    }
}

fn sorted<K: Ord, V>(entries: impl Iterator<Item = (K, V)>) -> (Vec<K>, Vec<V>) {
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries.into_iter().unzip()
}

/// All that can be read of a stack.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SeenStack {
    item: haulcraft::Name,
    count: u64,
    durability: Option<u32>,
    mark: Option<i64>,
    spoils_in: Option<u64>,
    turns: u8,
    inside: Option<SeenContainer>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SeenContainer {
    slots: usize,
    weight: u64,
    stacks: Vec<(usize, SeenStack)>,
}

fn real_pile(economy: &Economy, stack: &Stack, turns: u8) -> SeenStack {
    SeenStack {
        item: economy.content()[stack.item()].name().clone(),
        count: stack.count(),
        durability: economy.content().durability(stack),
        mark: stack.data().get("mark").and_then(Value::as_i64),
        spoils_in: economy.spoils_in(stack),
        turns,
        inside: stack.contents().map(|id| real_bin(economy, id)),
    }
}

fn model_pile(model: &Model, pile: &Pile, bin: Option<usize>) -> SeenStack {
    SeenStack {
        item: pile.item.name().clone(),
        count: pile.count,
        durability: pile.durability,
        mark: pile.mark,
        spoils_in: pile.spoils_in(model.rate(bin)),
        turns: pile.turns,
        inside: pile.inside.map(|bin| model_bin(model, bin)),
    }
}

fn real_bin(economy: &Economy, id: ContainerId) -> SeenContainer {
    let view = economy.container(id).unwrap();
    let seen = |(slot, stack)| (slot as usize, real_pile(economy, &stack, view.turns(slot)));
    SeenContainer {
        slots: view.slots() as usize,
        weight: view.weight().to_f64() as u64,
        stacks: view.stacks().map(seen).collect(),
    }
}

fn model_bin(model: &Model, bin: usize) -> SeenContainer {
    let slots = &model.live(bin).slots;
    let seen = |slot: usize| Some((slot, model_pile(model, slots[slot].as_ref()?, Some(bin))));
    SeenContainer {
        slots: slots.len(),
        weight: model.weight(bin),
        stacks: (0..slots.len()).filter_map(seen).collect(),
    }
}
