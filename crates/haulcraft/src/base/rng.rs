use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Fixed;

/// A random stream: the hash of a counter, so its state is two plain numbers and its output is
/// fixed by the XXH3 specification rather than by a crate's version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rng {
    pub seed: u64,
    pub drawn: u64,
}

impl Rng {
    /// The stream called `label` under `seed`.
    pub fn stream(seed: u64, label: &[u8]) -> Self {
        Self { seed: xxh3_64_with_seed(label, seed), drawn: 0 }
    }

    /// A number in `0..bound`, or 0 if `bound` is.
    pub fn below(&mut self, bound: u64) -> u64 {
        self.drawn = self.drawn.wrapping_add(1);
        let bits = xxh3_64_with_seed(&self.drawn.to_le_bytes(), self.seed);
        ((u128::from(bits) * u128::from(bound)) >> 64) as u64
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: Fixed) -> bool {
        self.below(Fixed::SCALE) < probability.magnitude()
    }
}
