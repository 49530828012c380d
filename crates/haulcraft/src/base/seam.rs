use std::sync::Arc;

use super::{Cause, Error, Name};

/// Why a host's router, rule or other seam could not answer. Any error or text converts into it.
pub type SeamError = Box<dyn std::error::Error + Send + Sync>;

/// Returned when a seam is installed, and removes it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SeamToken {
    pub(crate) kind: SeamKind,
    serial: u64,
}

/// Which trait an installed seam implements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SeamKind {
    /// [`ContainerRule`](crate::seams::ContainerRule)
    ContainerRule,
    /// [`OutputRouter`](crate::seams::OutputRouter)
    Router,
    /// [`CraftValidator`](crate::seams::CraftValidator)
    Validator,
    /// [`CraftModifier`](crate::seams::CraftModifier)
    Modifier,
    /// [`Navigator`](crate::seams::Navigator)
    Navigator,
    /// [`Authority`](crate::command::Authority)
    Authority,
}

/// The installed seams of one trait.
pub(crate) struct Seams<T: ?Sized> {
    installed: Vec<(SeamToken, Name, Arc<T>)>,
    serial: u64,
}

impl<T: ?Sized> Seams<T> {
    pub fn install(&mut self, kind: SeamKind, name: Name, seam: Arc<T>) -> SeamToken {
        self.serial += 1;
        let token = SeamToken { kind, serial: self.serial };
        self.installed.push((token, name, seam));
        token
    }

    pub fn remove(&mut self, token: SeamToken) -> bool {
        let found = self.installed.iter().position(|entry| entry.0 == token);
        found.map(|index| self.installed.remove(index)).is_some()
    }

    /// Newest first: the order in which they are asked.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &T)> {
        self.installed.iter().rev().map(|(_, name, seam)| (name, &**seam))
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.iter().map(|(name, _)| name)
    }

    /// The newest of that name.
    pub fn named(&self, name: &Name) -> Result<&T, Error> {
        let found = self.iter().find(|(other, _)| *other == name);
        found.map(|(_, seam)| seam).ok_or_else(|| Error::seam(name, "it is not installed".into()))
    }
}

impl Error {
    /// A seam's own error, under its name.
    pub(crate) fn seam(name: &Name, error: SeamError) -> Self {
        Cause::SeamFailed { seam: name.clone(), why: error.to_string() }.into()
    }
}

impl<T: ?Sized> Default for Seams<T> {
    fn default() -> Self {
        Self { installed: Vec::new(), serial: 0 }
    }
}

impl<T: ?Sized> Clone for Seams<T> {
    fn clone(&self) -> Self {
        Self { installed: self.installed.clone(), serial: self.serial }
    }
}
