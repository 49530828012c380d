//! The bound on a search.

/// How many more arithmetic steps a search may take.
pub(super) struct Work(u64);

impl Work {
    pub fn new(steps: u64) -> Self {
        Self(steps)
    }

    /// `None` once the bound is hit.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(steps as u64);
        (self.0 > 0).then_some(())
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}
