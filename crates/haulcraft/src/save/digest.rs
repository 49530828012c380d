//! Hashes saved objects without printing them.
//!
//! A value is fed to XXH3 in the shape of its JSON: the same keys, lists and numbers, but in binary.
//! So states that save alike hash alike, and a field that is left out of the save while it is unused
//! changes no hash. These bytes decide every hash, so they are not left to a dependency's format.

use std::fmt::{self, Display};
use std::io::Write;

use serde::ser::{self, Serialize, Serializer};
use xxhash_rust::xxh3::Xxh3Default;

/// How many bytes are gathered before they are hashed: XXH3 is fastest on long input.
const BATCH: usize = 8192;

#[derive(Default)]
pub(super) struct Digest {
    hasher: Xxh3Default,
    bytes: Vec<u8>,
}

type Done = Result<(), fmt::Error>;

impl Digest {
    pub fn add(&mut self, value: &impl Serialize) {
        value.serialize(&mut *self).expect("saved state can always be written");
        if self.bytes.len() >= BATCH {
            self.hasher.update(&self.bytes);
            self.bytes.clear();
        }
    }

    pub fn finish(mut self) -> u64 {
        self.hasher.update(&self.bytes);
        self.hasher.digest()
    }

    #[inline]
    fn mark(&mut self, mark: u8) -> Done {
        self.bytes.push(mark);
        Ok(())
    }

    #[inline]
    fn number(&mut self, mark: u8, bits: u64) -> Done {
        let mut bytes = [mark; 9];
        bytes[1..].copy_from_slice(&bits.to_le_bytes());
        self.bytes.extend_from_slice(&bytes);
        Ok(())
    }

    /// Text ends with a byte that UTF-8 never has.
    #[inline]
    fn text(&mut self, text: &[u8]) -> Done {
        self.bytes.push(b'"');
        self.bytes.extend_from_slice(text);
        self.mark(0xff)
    }

    #[inline]
    fn open(&mut self, mark: u8) -> Result<&mut Self, fmt::Error> {
        self.mark(mark)?;
        Ok(self)
    }

    /// Begins an enum's variant that has fields.
    #[inline]
    fn variant(&mut self, name: &str) -> Result<&mut Self, fmt::Error> {
        self.mark(b':')?;
        self.text(name.as_bytes())?;
        Ok(self)
    }
}

/// Methods that widen their number and pass it on.
macro_rules! widened {
    ($($method:ident($type:ty) => $wide:ident,)*) => {$(
        #[inline]
        fn $method(self, number: $type) -> Done {
            self.$wide(number.into())
        }
    )*};
}

impl Serializer for &mut Digest {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    widened! {
        serialize_i8(i8) => serialize_i64,
        serialize_i16(i16) => serialize_i64,
        serialize_i32(i32) => serialize_i64,
        serialize_u8(u8) => serialize_u64,
        serialize_u16(u16) => serialize_u64,
        serialize_u32(u32) => serialize_u64,
        serialize_f32(f32) => serialize_f64,
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Done {
        self.mark(if value { b't' } else { b'f' })
    }

    #[inline]
    fn serialize_i64(self, number: i64) -> Done {
        self.number(if number < 0 { b'-' } else { b'+' }, number.unsigned_abs())
    }

    #[inline]
    fn serialize_u64(self, number: u64) -> Done {
        self.number(b'+', number)
    }

    /// JSON has `null` for what is not finite. That also keeps out the bits of a NaN, which differ
    /// between platforms.
    #[inline]
    fn serialize_f64(self, number: f64) -> Done {
        if number.is_finite() { self.number(b'.', number.to_bits()) } else { self.serialize_unit() }
    }

    fn serialize_char(self, letter: char) -> Done {
        self.collect_str(&letter)
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Done {
        self.text(text.as_bytes())
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Done {
        write!(self.bytes, "\"{value}").map_err(|_| fmt::Error)?;
        self.mark(0xff)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.collect_seq(bytes)
    }

    #[inline]
    fn serialize_unit(self) -> Done {
        self.mark(b'n')
    }

    #[inline]
    fn serialize_none(self) -> Done {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_unit_struct(self, _: &str) -> Done {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> Done {
        self.serialize_str(name)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        name: &str,
        value: &T,
    ) -> Done {
        value.serialize(self.variant(name)?)
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Self, fmt::Error> {
        self.open(b'[')
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Self, fmt::Error> {
        self.open(b'[')
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, fmt::Error> {
        self.open(b'[')
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        name: &str,
        _: usize,
    ) -> Result<Self, fmt::Error> {
        self.variant(name)?.open(b'[')
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Self, fmt::Error> {
        self.open(b'{')
    }

    #[inline]
    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, fmt::Error> {
        self.open(b'{')
    }

    #[inline]
    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        name: &str,
        _: usize,
    ) -> Result<Self, fmt::Error> {
        self.variant(name)?.open(b'{')
    }
}

/// Implements serde's traits for the inside of a list or a table: each part, and then an end mark.
macro_rules! parts {
    ($($trait:ident { $($method:ident($($key:ident)?)),* })*) => {$(
        impl ser::$trait for &mut Digest {
            type Ok = ();
            type Error = fmt::Error;

            $(
                #[inline]
                fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? part: &T) -> Done {
                    $(self.text($key.as_bytes())?;)?
                    part.serialize(&mut **self)
                }
            )*

            #[inline]
            fn end(self) -> Done {
                self.mark(b';')
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(key) }
    SerializeStructVariant { serialize_field(key) }
}
