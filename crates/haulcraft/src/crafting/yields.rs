//! What a run of units makes: the same arithmetic for the preflight and for delivery.

use std::ops::Range;

use smallvec::SmallVec;

use crate::base::{Fixed, Rng, Stack};
use crate::content::{Output, Recipe};
use crate::inventory::{Stacks, Store};

/// The fraction of each output that is owed, in millionths. Missing entries are 0.
pub(crate) type Carry = SmallVec<[u32; 4]>;

/// Consecutive units of one batch.
pub(super) struct Run<'a> {
    pub store: &'a Store,
    pub recipe: &'a Recipe,
    pub units: Range<u64>,
    /// What they use up, with the line of each. Within a line, the earlier units' come first.
    pub inputs: &'a [(usize, Stack)],
    pub factor: Fixed,
    /// The job's seed. Without one, only certain outputs count.
    pub seed: Option<u64>,
}

/// The stream for one output of one unit. Since it is a function of these, no retry rolls again.
pub(super) fn luck(seed: u64, unit: u64, output: usize) -> Rng {
    Rng { seed: seed.wrapping_add(output as u64), drawn: unit.wrapping_mul(2) }
}

/// The whole part of `whole` times `factor` and what is owed of that output. The rest is owed.
pub(super) fn multiplied(whole: u64, factor: Fixed, output: usize, carry: &mut Carry) -> u64 {
    if factor == Fixed::ONE {
        return whole;
    }
    if carry.len() <= output {
        carry.resize(output + 1, 0);
    }
    let exact = u128::from(whole) * u128::from(factor.magnitude()) + u128::from(carry[output]);
    carry[output] = (exact % u128::from(Fixed::SCALE)) as u32;
    u64::try_from(exact / u128::from(Fixed::SCALE)).unwrap_or(u64::MAX)
}

impl Run<'_> {
    /// The outputs, which are in no ledger yet. Their fractions are left in `carry`.
    pub fn outputs(&self, carry: &mut Carry) -> Stacks {
        let mut made = Stacks::new();
        for (index, output) in self.recipe.outputs.iter().enumerate() {
            let Ok(sample) = self.store.sample(&output.selection) else { continue };
            let Some(kept) = output.keeps else {
                let count = self.count(index, output, self.units.clone(), carry);
                if count > 0 {
                    made.push(Stack { count, ..sample });
                }
                continue;
            };
            // A unit inherits from the first item that it takes of the line.
            let (per_unit, mut passed) = (self.recipe.inputs[kept].count, 0_u64);
            for (_, input) in self.inputs.iter().filter(|(line, _)| *line == kept) {
                let unit = |passed: u64| self.units.start + passed.div_ceil(per_unit);
                let count =
                    self.count(index, output, unit(passed)..unit(passed + input.count), carry);
                passed += input.count;
                self.inherit(output, &sample, input, count, &mut made);
            }
        }
        while carry.last() == Some(&0) {
            carry.pop();
        }
        made
    }

    /// What the inputs leave behind.
    pub fn remainders(&self) -> impl Iterator<Item = Stack> {
        self.inputs.iter().filter_map(|(_, input)| {
            let item = self.store.world.content[input.item].remainder?;
            let mut stack = Stack::plain(item, input.count);
            self.store.freshen(&mut stack);
            Some(stack)
        })
    }

    fn count(&self, index: usize, output: &Output, units: Range<u64>, carry: &mut Carry) -> u64 {
        let hits = match self.seed {
            _ if output.chance == Fixed::ONE => units.end - units.start,
            Some(seed) => {
                units.filter(|unit| luck(seed, *unit, index).chance(output.chance)).count() as u64
            }
            None => 0,
        };
        multiplied(hits.saturating_mul(output.count()), self.factor, index, carry)
    }

    fn inherit(
        &self,
        output: &Output,
        sample: &Stack,
        input: &Stack,
        mut count: u64,
        made: &mut Stacks,
    ) {
        let item = &self.store.world.content[sample.item];
        let mut heir = sample.clone();
        heir.edit(|extra| {
            let own = std::mem::replace(&mut extra.data, input.data().clone());
            extra.data.extend(own);
            if output.selection.durability().is_none() {
                extra.durability =
                    input.extra().durability.filter(|left| Some(*left) < item.durability);
            }
        });
        // Contents cannot be copied, so one output gets them.
        if item.container.is_some()
            && count > 0
            && let Some(contents) = input.contents()
            && !made.iter().any(|other| other.contents() == Some(contents))
        {
            let mut first = heir.with_count(1);
            first.edit(|extra| extra.contents = Some(contents));
            made.push(first);
            count -= 1;
        }
        made.extend((count > 0).then(|| heir.with_count(count)));
    }
}
