//! The names of spaces and teams, and the numbers that stand for them.

use rustc_hash::FxHashMap;

use crate::base::{Name, SortedMap, SortedSet};

/// This many names are never forgotten, and at least this many more are made between two sweeps.
const LASTING: usize = 256;

/// Numbers count from 1, and none is given out twice. 0 is the main space, or no team.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    /// The first names, in the order of their numbers.
    lasting: Vec<Name>,
    passing: Passing,
    numbers: FxHashMap<Name, u32>,
    /// Holds off a sweep while a new name has yet to be put to use.
    pub is_busy: bool,
}

/// The later names, which are forgotten once nothing uses them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Passing {
    pub names: SortedMap<u32, Name>,
    /// Those that the host has asked for, and so may come back to.
    pub held: SortedSet<u32>,
    /// How many have ever been made.
    pub made: u32,
    /// How many more than the usual number there may be before the next sweep.
    pub leeway: u32,
}

impl Labels {
    pub fn new(lasting: Vec<Name>, passing: Passing) -> Self {
        let later = passing.names.iter().map(|(number, name)| (name.clone(), *number));
        let numbers = lasting.iter().cloned().zip(1..).chain(later).collect();
        Self { lasting, passing, numbers, is_busy: false }
    }

    pub fn parts(&self) -> (&[Name], &Passing) {
        (&self.lasting, &self.passing)
    }

    pub fn number(&self, name: &Name) -> Option<u32> {
        if name.is_empty() { Some(0) } else { self.numbers.get(name).copied() }
    }

    pub fn name(&self, number: u32) -> Option<&Name> {
        let lasting = self.lasting.get((number as usize).checked_sub(1)?);
        lasting.or_else(|| self.passing.names.get(&number))
    }

    #[inline]
    pub fn knows(&self, number: u32) -> bool {
        number as usize <= self.lasting.len() || self.passing.names.contains_key(&number)
    }

    /// The number that was given out last.
    pub fn newest(&self) -> u32 {
        self.lasting.len() as u32 + self.passing.made
    }

    /// Gives a number to a name that has none.
    pub fn add(&mut self, name: &Name) -> u32 {
        let number = self.newest() + 1;
        if self.lasting.len() < LASTING && self.passing.made == 0 {
            self.lasting.push(name.clone());
        } else {
            self.passing.names.insert(number, name.clone());
            self.passing.made += 1;
        }
        self.numbers.insert(name.clone(), number);
        number
    }

    /// Takes the last `add` back.
    pub fn undo_add(&mut self) {
        let name = if self.passing.made == 0 {
            self.lasting.pop()
        } else {
            let newest = self.newest();
            self.passing.made -= 1;
            self.passing.names.remove(&newest)
        };
        if let Some(name) = name {
            self.numbers.remove(&name);
        }
    }

    pub fn set_held(&mut self, number: u32, held: bool) {
        if held && self.passing.names.contains_key(&number) {
            self.passing.held.insert(number);
        } else {
            self.passing.held.remove(&number);
        }
    }

    #[inline]
    pub fn needs_sweep(&self) -> bool {
        self.passing.names.len() > LASTING + self.passing.leeway as usize && !self.is_busy
    }

    /// Forgets the passing names that are not among `uses`, which has an entry for each position
    /// and team in the economy. The larger that is, the longer until the next sweep.
    pub fn sweep(&mut self, uses: &[u32]) {
        let Passing { names, held, leeway, .. } = &mut self.passing;
        let kept: SortedSet<_> = uses.iter().chain(&*held).copied().collect();
        names.retain(|number, name| {
            if !kept.contains(number) {
                self.numbers.remove(name);
            }
            kept.contains(number)
        });
        *leeway = (names.len() + (uses.len() + held.len()) / 4) as u32;
    }
}
