//! The state hash: XXH3 over the saved state, so that nothing can be in one and not the other.

use std::io;

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use super::State;
use super::table::Purpose;
use crate::economy::Economy;

/// The version of the rules. It goes up whenever equal commands may give another state or hash, so
/// peers and recordings must agree on it. That includes the planner's choices, which requests act
/// on. Saves outlive it.
pub const RULES_VERSION: u32 = 2;

struct Sink(Xxh3Default);

impl io::Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The objects are a digest by now. The little that is left is hashed as JSON, whose writing is
/// compiled anyway.
fn hash(value: &impl Serialize) -> u64 {
    let mut sink = Sink(Xxh3Default::new());
    crate::base::json::write(&mut sink, value);
    sink.0.digest()
}

impl Economy {
    /// A hash of all that decides the future, and of nothing else: not events, the ledger's
    /// history, sleep, or how time was sliced. It is the same on every platform, for one version
    /// of the rules and one content [fingerprint](crate::Content::fingerprint).
    ///
    /// It costs a pass over the whole state.
    pub fn hash(&self) -> u64 {
        hash(&self.part_hashes())
    }

    /// The hash of each part of the state, by name, to tell where two economies differ.
    pub fn part_hashes(&self) -> Vec<(&'static str, u64)> {
        let State { world, containers, ground, crafting, effects, robots } =
            State::of(self, Purpose::Hashing);
        vec![
            ("world", hash(&world)),
            ("containers", hash(&containers)),
            ("ground", hash(&ground)),
            ("crafting", hash(&crafting)),
            ("effects", hash(&effects)),
            ("robots", hash(&robots)),
            ("seams", hash(&self.seam_names())),
        ]
    }
}
