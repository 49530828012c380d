//! Saved objects of one kind, with what decides the handles of those to come.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use super::SaveError;
use super::digest::Digest;
use super::fields::{Definitions, Plain, SavedField};
use crate::base::record::{self, Layout, Record, Source};
use crate::base::{Arena, ArenaShape, Handle, ObjectId, Order, SortedSet};

/// What the state is written down for.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Saving,
    /// Only these objects are written, and no vacant handles.
    Exporting(&'a SortedSet<ObjectId>),
    /// Each object is hashed as it is written and then dropped, so no copy of the world is made.
    Hashing,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct SavedTable<T, D = NoTemplate> {
    /// The definitions that its objects were made from, if they keep them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub templates: Vec<D>,
    /// In the order of their handles' indexes.
    pub objects: Vec<T>,
    /// The index and next generation of each vacant handle; the last is the next to be used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vacant: Vec<(u32, u32)>,
    /// Stands in for `objects` and `vacant` while hashing, if there are any. No save has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum NoTemplate {}

impl<T: DeserializeOwned, D: DeserializeOwned> Record for SavedTable<T, D> {
    const LAYOUT: &Layout = &Layout::new("SavedTable", &["templates", "objects", "vacant"]);

    fn read<'de, S: Source<'de>>(source: S) -> Result<Self, S::Error> {
        let mut templates = SavedField::<Vec<D>, Definitions>::new(None);
        let mut objects = SavedField::<Vec<T>, Plain>::new(None);
        let mut vacant = Vec::new();
        source.fill(Self::LAYOUT, &mut [&mut templates, &mut objects, &mut vacant])?;
        Self::LAYOUT.require::<S::Error>(&[true, objects.0.is_some(), true])?;
        let (templates, objects) = (templates.0.unwrap_or_default(), objects.0.unwrap_or_default());
        Ok(Self { templates, objects, vacant, digest: None })
    }
}

impl<'de, T: DeserializeOwned, D: DeserializeOwned> Deserialize<'de> for SavedTable<T, D> {
    fn deserialize<F: Deserializer<'de>>(from: F) -> Result<Self, F::Error> {
        record::read_table(from)
    }
}

impl<T, D> Default for SavedTable<T, D> {
    fn default() -> Self {
        Self { templates: Vec::new(), objects: Vec::new(), vacant: Vec::new(), digest: None }
    }
}

impl<T, D> SavedTable<T, D> {
    /// Each `T` must hold its own handle.
    pub fn of<H: Handle, S>(
        arena: &Arena<H, S>,
        purpose: Purpose<'_>,
        mut save: impl FnMut(H, &S) -> T,
    ) -> Self
    where
        T: Serialize,
    {
        let (mut table, mut digest) = (Self::default(), Digest::default());
        let mut each: &mut dyn Iterator<Item = (H, &S)> = &mut arena.iter();
        let mut only;
        match purpose {
            Purpose::Saving => table.objects.reserve_exact(arena.len()),
            Purpose::Hashing => {}
            Purpose::Exporting(chosen) => {
                let mut handles = Vec::from_iter(chosen.iter().filter_map(|id| id.typed::<H>()));
                handles.order_by_key(|id| id.index());
                only = handles.into_iter().map(|id| (id, &arena[id]));
                each = &mut only;
            }
        }
        for (id, state) in each {
            let saved = save(id, state);
            match purpose {
                Purpose::Saving | Purpose::Exporting(_) => table.objects.push(saved),
                Purpose::Hashing => digest.add(&saved),
            }
        }
        match purpose {
            Purpose::Saving => table.vacant = arena.shape().0,
            Purpose::Exporting(_) => {}
            Purpose::Hashing if arena.is_unused() => {}
            Purpose::Hashing => {
                digest.add(&arena.shape().0);
                table.digest = Some(digest.finish());
            }
        }
        table
    }

    pub fn is_unused(&self) -> bool {
        self.objects.is_empty() && self.vacant.is_empty() && self.digest.is_none()
    }

    pub fn load<H: Handle, S>(
        &self,
        load: impl FnMut(&T) -> Result<(H, S), SaveError>,
    ) -> Result<Arena<H, S>, SaveError> {
        let mut arena = Arena::default();
        self.enter(&mut arena, self.read(load)?)?;
        Ok(arena)
    }

    pub fn read<H: Handle, S>(
        &self,
        load: impl FnMut(&T) -> Result<(H, S), SaveError>,
    ) -> Result<Vec<(H, S)>, SaveError> {
        self.objects.iter().map(load).collect()
    }

    /// Puts what was `read` into an arena. If that is in use, as in an import, the objects must have
    /// its next handles.
    pub fn enter<H: Handle, S>(
        &self,
        arena: &mut Arena<H, S>,
        objects: Vec<(H, S)>,
    ) -> Result<(), SaveError> {
        if arena.is_unused() {
            *arena = Arena::restore(ArenaShape(self.vacant.clone()), objects)
                .map_err(SaveError::damaged)?;
            return Ok(());
        }
        for (id, object) in objects {
            let given = arena.insert(object);
            debug_assert!(given.index() == id.index() && given.generation() == id.generation());
        }
        Ok(())
    }
}

/// Collects the definitions that objects were made from, each once, in the order of first use.
/// They are saved in the shape that files give them.
pub(super) struct Templates<D> {
    pub list: Vec<D>,
    by_address: FxHashMap<usize, u32>,
    by_text: FxHashMap<Vec<u8>, u32>,
}

impl<D: Serialize> Templates<D> {
    pub fn new() -> Self {
        Self { list: Vec::new(), by_address: FxHashMap::default(), by_text: FxHashMap::default() }
    }

    /// The place in the list of the definition behind a shared `spec`.
    pub fn number<S>(&mut self, spec: &Arc<S>, definition: impl FnOnce() -> D) -> u32 {
        *self.by_address.entry(Arc::as_ptr(spec).addr()).or_insert_with(|| {
            let definition = definition();
            *self.by_text.entry(crate::base::json::to_bytes(&definition)).or_insert_with(|| {
                self.list.push(definition);
                self.list.len() as u32 - 1
            })
        })
    }
}
