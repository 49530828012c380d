//! Factors on time, cost and output, and what else an actor or a bench has of its own.

use super::{Crafting, RouteTable, Scene};
use crate::base::{
    Error, Fixed, Name, ObjectId, ObjectKind, Result, SortedMap, SortedSet, Ticks, limits,
};
use crate::content::def::ModifierDef;
use crate::content::{Checker, ModifierSpec};
use crate::inventory::Store;
use crate::world::{Change, EventKind, Topic};

/// A [`CraftModifier`](super::CraftModifier)'s answer. Each factor is 1 unless it is set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Factors {
    time: f64,
    cost: f64,
    output: f64,
}

impl Default for Factors {
    fn default() -> Self {
        Self { time: 1.0, cost: 1.0, output: 1.0 }
    }
}

impl Factors {
    /// The factor on a unit's time.
    pub fn time(self, time: f64) -> Self {
        Self { time, ..self }
    }

    /// The factor on a unit's cost.
    pub fn cost(self, cost: f64) -> Self {
        Self { cost, ..self }
    }

    /// The factor on a unit's outputs.
    pub fn output(self, output: f64) -> Self {
        Self { output, ..self }
    }

    fn checked(self) -> Result<[Fixed; 3]> {
        Ok([
            Fixed::argument(self.time, "the time factor")?,
            Fixed::argument(self.cost, "the cost factor")?,
            Fixed::argument(self.output, "the output factor")?,
        ])
    }
}

/// One unit after all modifiers. A job keeps the terms that it was accepted on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Terms {
    /// At speed 1.
    pub ticks: Ticks,
    pub cost: Vec<(Name, u64)>,
    pub output: Fixed,
}

/// What was given to one actor or bench during play.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Perks {
    pub modifiers: SortedMap<Name, ModifierSpec>,
    pub learned: SortedSet<Name>,
    pub routes: RouteTable,
}

impl Scene<'_> {
    /// The perks of the bench, then of the crafter.
    pub fn perks(&self) -> impl Iterator<Item = &Perks> {
        self.site.owners().filter_map(|owner| self.crafting.perks.get(&owner))
    }

    pub fn terms(&self) -> Result<Terms> {
        let (content, recipe) = (self.content(), self.recipe());
        let largest = Fixed::from(limits::NUMBER as i32);
        let mut product = [Fixed::ONE; 3];
        let mut multiply = |factors: [Fixed; 3]| {
            product = [0, 1, 2].map(|index| (product[index] * factors[index]).min(largest));
        };
        let own = self.perks().flat_map(|perks| perks.modifiers.values());
        for spec in content.modifiers.iter().chain(own) {
            if spec.applies(self.site.station.as_ref(), &recipe.name) {
                multiply([spec.time, spec.cost, spec.output]);
            }
        }
        for (name, seam) in self.crafting.seams.modifiers.iter() {
            let factors = seam.factors(self.context()).and_then(|factors| Ok(factors.checked()?));
            multiply(factors.map_err(|error| Error::seam(name, error))?);
        }
        let [time, cost, output] = product;
        let rounded_up = |price: u64| {
            let exact = u128::from(price) * u128::from(cost.magnitude());
            u64::try_from(exact.div_ceil(Fixed::SCALE.into())).unwrap_or(u64::MAX)
        };
        let prices = recipe.cost.iter().map(|(name, price)| (name.clone(), rounded_up(*price)));
        Ok(Terms {
            ticks: content.ticks_of((recipe.seconds * time).min(largest)),
            cost: prices.filter(|(_, price)| *price > 0).collect(),
            output,
        })
    }
}

impl Crafting {
    /// Changes an actor's or a bench's perks, and wakes the work that they bear on.
    pub fn edit_perks(
        &mut self,
        store: &Store,
        owner: ObjectId,
        edit: impl FnOnce(&mut Perks),
    ) -> Result<()> {
        match owner.kind() {
            ObjectKind::Actor => drop(store.world.actors.find(owner.try_into()?)?),
            ObjectKind::Bench => drop(self.benches.find(owner.try_into()?)?),
            _ => return Err(Error::invalid(format!("{owner} is neither an actor nor a bench"))),
        }
        let perks = self.perks.entry(owner).or_default();
        edit(perks);
        if *perks == Perks::default() {
            self.perks.remove(&owner);
        }
        self.watch.touch(owner);
        Ok(())
    }

    pub fn set_modifier(
        &mut self,
        store: &mut Store,
        owner: ObjectId,
        name: Name,
        def: Option<&ModifierDef>,
    ) -> Result<()> {
        let spec = Checker::strict(&store.world.content, |cx| {
            def.map(|def| ModifierSpec::compile(cx, def))
        })?;
        self.edit_perks(store, owner, |perks| match spec {
            Some(spec) => drop(perks.modifiers.insert(name, spec)),
            None => drop(perks.modifiers.remove(&name)),
        })?;
        store.world.configured(owner);
        note_perks(store, owner);
        Ok(())
    }

    pub fn set_learned(
        &mut self,
        store: &mut Store,
        owner: ObjectId,
        recipe: &str,
        known: bool,
    ) -> Result<()> {
        let recipe = store.world.content.recipe(recipe)?.name.clone();
        let mut changed = false;
        self.edit_perks(store, owner, |perks| {
            changed = match known {
                true => perks.learned.insert(recipe.clone()),
                false => perks.learned.remove(&recipe),
            };
        })?;
        if changed {
            note_perks(store, owner);
            store.world.emit(Topic::Crafting, owner, || EventKind::Learned { recipe, known });
        }
        Ok(())
    }
}

/// Has requests see what an actor or a bench can make now.
fn note_perks(store: &mut Store, owner: ObjectId) {
    store.world.changes.push(owner.typed().map_or(Change::Bench, Change::Actor));
}
