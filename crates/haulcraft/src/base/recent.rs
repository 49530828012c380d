use std::sync::Arc;

use super::Result;

const KEPT: usize = 32;

/// The values most recently made, so that objects which are alike share one.
pub(crate) struct Recent<T>(Vec<Arc<T>>);

impl<T> Recent<T> {
    /// The value that `suits`, or else a new one from `make`.
    pub fn share(
        &mut self,
        suits: impl Fn(&T) -> bool,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        if let Some(value) = self.0.iter().find(|value| suits(value)) {
            return Ok(value.clone());
        }
        let value = Arc::new(make()?);
        self.0.truncate(KEPT - 1);
        self.0.insert(0, value.clone());
        Ok(value)
    }
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Clone for Recent<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
