//! Assigns items to a recipe's lines as a whole: a maximum flow.
//!
//! Items that can serve the same lines are one *class*. Each offer gives as many items as it can
//! without taking work from the offers before it, which may be moved to other lines.

use smallvec::SmallVec;

use crate::base::Stack;
use crate::content::{Content, Selection};

pub(crate) type Counts = SmallVec<[u64; 8]>;

/// Line numbers: the recipe's inputs, then its tools.
pub(crate) type Lines = SmallVec<[usize; 4]>;

#[derive(Clone)]
pub(crate) struct Matching {
    /// How many each line still lacks.
    pub short: Counts,
    /// How many each class sends to each line, class by class.
    pub sent: Counts,
}

impl Matching {
    #[inline]
    pub fn new(demand: Counts) -> Self {
        Self { short: demand, sent: Counts::new() }
    }

    #[inline]
    pub fn is_met(&self) -> bool {
        self.short.iter().all(|short| *short == 0)
    }

    /// Offers `count` items of one of the `classes`, and says how many are taken.
    #[inline]
    pub fn offer(&mut self, classes: &[Lines], class: usize, count: u64) -> u64 {
        self.sent.resize(classes.len() * self.short.len(), 0);
        let mut left = count;
        while left > 0
            && let moved @ 1.. = self.augment(classes, class, left)
        {
            left -= moved;
        }
        count - left
    }

    /// Sends up to `most` from `class` along the shortest way to a line that lacks any.
    fn augment(&mut self, classes: &[Lines], class: usize, most: u64) -> u64 {
        let width = self.short.len();
        // Mostly one of the class's own lines lacks some, and nothing has to be moved.
        if let Some(&line) = classes[class].iter().find(|line| self.short[**line] > 0) {
            let moved = most.min(self.short[line]);
            self.sent[class * width + line] += moved;
            self.short[line] -= moved;
            return moved;
        }
        // A line that was reached, the class that would send to it, and the step whose line that
        // class would then leave.
        let mut steps: SmallVec<[(usize, usize, Option<usize>); 8]> =
            classes[class].iter().map(|line| (*line, class, None)).collect();
        let mut next = 0;
        while let Some(&(line, ..)) = steps.get(next) {
            if self.short[line] > 0 {
                let way = || std::iter::successors(Some(steps[next]), |step| Some(steps[step.2?]));
                let left = way().filter_map(|(_, by, from)| Some(by * width + steps[from?].0));
                let moved = left.map(|at| self.sent[at]).fold(most.min(self.short[line]), u64::min);
                for (line, by, from) in way() {
                    self.sent[by * width + line] += moved;
                    if let Some(from) = from {
                        self.sent[by * width + steps[from].0] -= moved;
                    }
                }
                self.short[line] -= moved;
                return moved;
            }
            for by in (0..classes.len()).filter(|by| self.sent[by * width + line] > 0) {
                for other in &classes[by] {
                    if !steps.iter().any(|step| step.0 == *other) {
                        steps.push((*other, by, Some(next)));
                    }
                }
            }
            next += 1;
        }
        0
    }
}

/// A matching that sorts stacks into classes as they are offered.
#[derive(Clone)]
pub(super) struct Tally<'a> {
    content: &'a Content,
    lines: &'a [Selection],
    classes: SmallVec<[Lines; 2]>,
    pub matching: Matching,
}

impl<'a> Tally<'a> {
    /// Each line lacks its own count.
    pub fn new(content: &'a Content, lines: &'a [Selection]) -> Self {
        let matching = Matching::new(lines.iter().map(Selection::count).collect());
        Self { content, lines, classes: SmallVec::new(), matching }
    }

    /// Offers `count` like `stack`, and says how many are taken.
    pub fn offer(&mut self, stack: &Stack, count: u64) -> u64 {
        let serves = |line: &usize| self.lines[*line].matches(self.content, stack);
        let served: Lines = (0..self.lines.len()).filter(serves).collect();
        if served.is_empty() || self.matching.is_met() {
            return 0;
        }
        let known = self.classes.iter().position(|class| *class == served);
        let class = known.unwrap_or(self.classes.len());
        if known.is_none() {
            self.classes.push(served);
        }
        self.matching.offer(&self.classes, class, count)
    }
}

/// Whether some item could serve two of the lines, so that counting each alone would mislead.
pub(super) fn overlap(lines: &[Selection]) -> bool {
    let share = |a: &Selection, b: &Selection| a.items().iter().any(|item| b.includes(*item));
    (1..lines.len()).any(|last| lines[..last].iter().any(|other| share(other, &lines[last])))
}

/// The largest number in `low..=high` that passes, given that `low` does, and that those which
/// pass come before those which do not.
pub(crate) fn last_passing(mut low: u64, mut high: u64, passes: impl Fn(u64) -> bool) -> u64 {
    if low >= high || passes(high) {
        return high;
    }
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        *(if passes(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}
