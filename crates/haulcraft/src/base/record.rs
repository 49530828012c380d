//! `Serialize` and `Deserialize` for the structs behind verbs, queries and definitions.
//!
//! They behave as serde's derive with `deny_unknown_fields` does. But the derive writes out a loop
//! over the keys for each struct, which is then compiled for each format. Here a struct only lists
//! its fields, and one loop for each format serves them all.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Implements both traits. An `optional` field is an `Option`, and is not written when it is
/// `None`. Any other is needed unless `= default` follows it. A `skipped` one is never written.
macro_rules! serde_by_fields {
    (
        $name:ident { $($needed:ident $(= $default:ident)?),* }
        optional { $($optional:ident),* }
        $(skipped $skipped:ident)?
    ) => {
        const _: () = {
            use serde::{Deserialize, Deserializer, Serialize, Serializer};
            use $crate::base::record::{self, Layout, Record, Source};

            impl Record for $name {
                const LAYOUT: &Layout = &Layout::new(
                    stringify!($name),
                    &[$(stringify!($needed),)* $(stringify!($optional),)*],
                );

                fn read<'de, S: Source<'de>>(source: S) -> std::result::Result<Self, S::Error> {
                    $(let mut $needed = record::Needed(None $(.or(Some(Default::$default())))?);)*
                    $(let mut $optional = None;)*
                    source.fill(Self::LAYOUT, &mut [$(&mut $needed,)* $(&mut $optional,)*])?;
                    $(let Some($needed) = $needed.0 else {
                        return Err(serde::de::Error::missing_field(stringify!($needed)));
                    };)*
                    Ok(Self { $($needed,)* $($optional,)* $($skipped: None)? })
                }
            }

            #[automatically_derived]
            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                    record::read(from)
                }
            }

            #[automatically_derived]
            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                    record::write(to, Self::LAYOUT, &[$(&self.$needed),*], &[$(&self.$optional),*])
                }
            }
        };
    };
}
pub(crate) use serde_by_fields;

/// A struct's name, and its keys in order.
pub(crate) struct Layout {
    name: &'static str,
    keys: &'static [&'static str],
}

impl Layout {
    pub const fn new(name: &'static str, keys: &'static [&'static str]) -> Self {
        assert!(keys.len() <= u64::BITS as usize, "each key takes a bit while it is read");
        Self { name, keys }
    }

    /// Fails with the first key that has no value.
    #[inline(never)]
    pub fn require<E: de::Error>(&self, has_value: &[bool]) -> Result<(), E> {
        match has_value.iter().position(|has_value| !has_value) {
            Some(place) => Err(E::missing_field(self.keys[place])),
            None => Ok(()),
        }
    }
}

pub(crate) trait Record: Sized {
    const LAYOUT: &Layout;

    fn read<'de, S: Source<'de>>(source: S) -> Result<Self, S::Error>;
}

pub(crate) fn read<'de, T: Record, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    from.deserialize_struct(T::LAYOUT.name, T::LAYOUT.keys, RecordVisitor(PhantomData))
}

/// For a struct that is only ever written as a table, so that no other reading is compiled.
pub(crate) fn read_table<'de, T: Record, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    from.deserialize_map(RecordVisitor(PhantomData))
}

struct RecordVisitor<T>(PhantomData<T>);

impl<'de, T: Record> Visitor<'de> for RecordVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("struct ")?;
        f.write_str(T::LAYOUT.name)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<T, A::Error> {
        T::read(ByKey(table))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
        T::read(InOrder(list))
    }
}

/// Where a struct's values come from.
pub(crate) trait Source<'de>: Sized {
    type Error: de::Error;

    /// Reads each value that is given into the slot of its key.
    fn fill(self, layout: &Layout, slots: &mut Slots<'_, 'de, Self>) -> Result<(), Self::Error>;

    fn next_into<T: Deserialize<'de>>(&mut self, slot: &mut T) -> Result<(), Self::Error>;
}

type Slots<'a, 'de, S> = [&'a mut dyn Slot<'de, S>];

/// A field of any type that a value can be read into.
pub(crate) trait Slot<'de, S: Source<'de>> {
    fn take_from(&mut self, source: &mut S) -> Result<(), S::Error>;
}

impl<'de, S: Source<'de>, T: Deserialize<'de>> Slot<'de, S> for T {
    fn take_from(&mut self, source: &mut S) -> Result<(), S::Error> {
        source.next_into(self)
    }
}

/// The slot of a field that is no `Option`, and so does not take a null.
pub(crate) struct Needed<T>(pub Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Needed<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self(Some(T::deserialize(from)?)))
    }
}

struct ByKey<A>(A);

impl<'de, A: MapAccess<'de>> Source<'de> for ByKey<A> {
    type Error = A::Error;

    #[inline(never)]
    fn fill(mut self, layout: &Layout, slots: &mut Slots<'_, 'de, Self>) -> Result<(), A::Error> {
        let (mut seen, mut next) = (0_u64, 0);
        while let Some(place) = self.0.next_key_seed(PlaceAmong(layout.keys, next))? {
            next = place + 1;
            if seen & (1 << place) != 0 {
                return Err(de::Error::duplicate_field(layout.keys[place]));
            }
            seen |= 1 << place;
            slots[place].take_from(&mut self)?;
        }
        Ok(())
    }

    fn next_into<T: Deserialize<'de>>(&mut self, slot: &mut T) -> Result<(), A::Error> {
        *slot = self.0.next_value_seed(PhantomData)?;
        Ok(())
    }
}

/// Compact formats, such as MessagePack, write a struct as its values in order.
struct InOrder<A>(A);

impl<'de, A: SeqAccess<'de>> Source<'de> for InOrder<A> {
    type Error = A::Error;

    #[inline(never)]
    fn fill(mut self, _: &Layout, slots: &mut Slots<'_, 'de, Self>) -> Result<(), A::Error> {
        for slot in slots {
            slot.take_from(&mut self)?;
        }
        Ok(())
    }

    fn next_into<T: Deserialize<'de>>(&mut self, slot: &mut T) -> Result<(), A::Error> {
        if let Some(value) = self.0.next_element_seed(PhantomData)? {
            *slot = value;
        }
        Ok(())
    }
}

/// Reads a key as its place among these. Keys mostly come in order, so it looks from a place on.
struct PlaceAmong(&'static [&'static str], usize);

impl<'de> DeserializeSeed<'de> for PlaceAmong {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for PlaceAmong {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("field identifier")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<usize, E> {
        let Self(keys, next) = self;
        let mut places = (next..keys.len()).chain(0..next);
        places.find(|place| keys[*place] == key).ok_or_else(|| E::unknown_field(key, keys))
    }

    fn visit_bytes<E: de::Error>(self, key: &[u8]) -> Result<usize, E> {
        self.visit_str(&String::from_utf8_lossy(key))
    }

    fn visit_u64<E: de::Error>(self, place: u64) -> Result<usize, E> {
        if place < self.0.len() as u64 {
            Ok(place as usize)
        } else {
            Err(E::invalid_value(Unexpected::Unsigned(place), &self))
        }
    }
}

/// A field of any type that can be written.
pub(crate) trait Field<S: SerializeStruct> {
    fn write(&self, key: &'static str, to: &mut S) -> Result<(), S::Error>;
}

impl<S: SerializeStruct, T: Serialize> Field<S> for T {
    fn write(&self, key: &'static str, to: &mut S) -> Result<(), S::Error> {
        to.serialize_field(key, self)
    }
}

/// A field that is written only if it is given.
pub(crate) trait OptionalField<S: SerializeStruct> {
    fn given(&self) -> Option<&dyn Field<S>>;
}

impl<S: SerializeStruct, T: Serialize> OptionalField<S> for Option<T> {
    fn given(&self) -> Option<&dyn Field<S>> {
        if self.is_some() { Some(self) } else { None }
    }
}

#[inline(never)]
pub(crate) fn write<S: Serializer>(
    to: S,
    layout: &Layout,
    needed: &[&dyn Field<S::SerializeStruct>],
    optional: &[&dyn OptionalField<S::SerializeStruct>],
) -> Result<S::Ok, S::Error> {
    let given = optional.iter().filter(|field| field.given().is_some()).count();
    let mut table = to.serialize_struct(layout.name, needed.len() + given)?;
    for (key, field) in layout.keys.iter().zip(needed) {
        field.write(key, &mut table)?;
    }
    for (key, field) in layout.keys[needed.len()..].iter().zip(optional) {
        match field.given() {
            Some(field) => field.write(key, &mut table)?,
            None => table.skip_field(key)?,
        }
    }
    table.end()
}
