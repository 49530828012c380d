//! `Deserialize` for the structs of a save, in a fraction of the code that serde's derive makes.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use crate::tree::buffered;

/// Derives `Deserialize` as serde would with `deny_unknown_fields`, but from a table only. A field
/// is needed, even an `Option`, unless it or its struct has `#[serde(default)]`.
macro_rules! ReadSaved {
    (
        $(#[$($outer:tt)*])*
        $vis:vis struct $name:ident {
            $($(#[$($inner:tt)*])* $field_vis:vis $field:ident: $kind:ty,)*
        }
    ) => {
        ReadSaved!(@impl $name [$($($outer)*)*] $($field: $kind [$($($inner)*)*])*);
    };
    (@impl $name:ident $outer:tt $($field:ident: $kind:ty [$($inner:tt)*])*) => {
        const _: () = {
            use serde::{Deserialize, Deserializer};
            use $crate::base::record::{self, Layout, Record, Source};

            impl Record for $name {
                const LAYOUT: &Layout = &Layout::new(stringify!($name), &[$(stringify!($field)),*]);

                fn read<'de, S: Source<'de>>(source: S) -> std::result::Result<Self, S::Error> {
                    $(let mut $field = saved_field!($kind, Plain, None; $outer $($inner)*);)*
                    source.fill(Self::LAYOUT, &mut [$(&mut $field),*])?;
                    Self::LAYOUT.require::<S::Error>(&[$($field.0.is_some()),*])?;
                    Ok(Self { $($field: $field.0.expect("it was required")),* })
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                    record::read_table(from)
                }
            }
        };
    };
}

/// Goes through a field's attributes to find its way and its first value, and makes its
/// [`SavedField`]. An attribute that has no rule here does not compile.
macro_rules! saved_field {
    ($kind:ty, $way:ident, $first:expr; $(,)?) => {
        $crate::save::fields::SavedField::<$kind, $crate::save::fields::$way>::new($first)
    };
    ($kind:ty, $way:ident, $first:expr; default $($rest:tt)*) => {
        saved_field!($kind, $way, Some(Default::default()); $($rest)*)
    };
    ($kind:ty, $way:ident, $first:expr; with = "crate::save::digits" $($rest:tt)*) => {
        saved_field!($kind, Digits, $first; $($rest)*)
    };
    ($kind:ty, $way:ident, $first:expr; deserialize_with = "definitions" $($rest:tt)*) => {
        saved_field!($kind, Definitions, $first; $($rest)*)
    };
    ($kind:ty, $way:ident, $first:expr; serde($($words:tt)*) $($rest:tt)*) => {
        saved_field!($kind, $way, $first; $($words)* $($rest)*)
    };
    ($kind:ty, $way:ident, $first:expr; [$($of_struct:tt)*] $($rest:tt)*) => {
        saved_field!($kind, $way, $first; $($of_struct)* $($rest)*)
    };
    // The rest mean nothing to reading.
    ($kind:ty, $way:ident, $first:expr; , $($rest:tt)*) => {
        saved_field!($kind, $way, $first; $($rest)*)
    };
    ($kind:ty, $way:ident, $first:expr; doc = $text:literal $($rest:tt)*) => {
        saved_field!($kind, $way, $first; $($rest)*)
    };
    ($kind:ty, $way:ident, $first:expr; derive $traits:tt $($rest:tt)*) => {
        saved_field!($kind, $way, $first; $($rest)*)
    };
    ($kind:ty, $way:ident, $first:expr; deny_unknown_fields $($rest:tt)*) => {
        saved_field!($kind, $way, $first; $($rest)*)
    };
    ($kind:ty, $way:ident, $first:expr; skip_serializing_if = $test:literal $($rest:tt)*) => {
        saved_field!($kind, $way, $first; $($rest)*)
    };
}

/// A field's value, once it has one, and the `Way` in which it is read.
pub(super) struct SavedField<T, Way>(pub Option<T>, PhantomData<Way>);

impl<T, Way> SavedField<T, Way> {
    pub fn new(value: Option<T>) -> Self {
        Self(value, PhantomData)
    }
}

/// As its type is read.
pub(super) enum Plain {}

/// From a string of digits.
pub(super) enum Digits {}

/// Through the tree, for which the reading of definitions is compiled anyway.
pub(super) enum Definitions {}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for SavedField<T, Plain> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self::new(Some(T::deserialize(from)?)))
    }
}

impl<'de> Deserialize<'de> for SavedField<u64, Digits> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self::new(Some(super::digits::deserialize(from)?)))
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for SavedField<T, Definitions> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self::new(Some(buffered(from, |node| node.read())?)))
    }
}
