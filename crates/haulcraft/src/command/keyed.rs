//! Tables whose shape depends on which key they have, such as `create` and `expect`.

use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde_json::Map;

use super::Json;
use crate::base::fold;

type Words = &'static [&'static str];

/// A table that is kept until its shape is known.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Keyed(Map<String, Json>);

impl Keyed {
    /// The first of `subjects` that is a key here.
    pub fn subject<E: de::Error>(&self, subjects: Words) -> Result<&'static str, E> {
        let has = |subject: &&str| self.0.keys().any(|key| fold(key) == **subject);
        subjects.iter().copied().find(has).ok_or_else(|| {
            let slips = |key: &String| subjects.iter().map(|s| strsim::osa_distance(key, s)).min();
            match self.0.keys().min_by_key(|key| slips(key)).filter(|key| slips(key) <= Some(2)) {
                Some(key) => E::unknown_field(key, subjects),
                None => E::custom(format!("one of these keys is needed: {}", subjects.join(", "))),
            }
        })
    }

    /// Removes a key and reads its value.
    pub fn take<T: DeserializeOwned, E: de::Error>(&mut self, key: &'static str) -> Result<T, E> {
        let written = self.0.keys().find(|written| fold(written) == key).cloned();
        let value = written.and_then(|written| self.0.remove(&written));
        replay(value.ok_or_else(|| E::missing_field(key))?)
    }

    /// Reads all that is left.
    pub fn read<T: DeserializeOwned, E: de::Error>(self) -> Result<T, E> {
        replay(Json::Object(self.0))
    }
}

/// Reads a value with the outer format's error type, which can then place and explain a fault.
pub(super) fn replay<T: DeserializeOwned, E: de::Error>(json: Json) -> Result<T, E> {
    T::deserialize(Replay(json, PhantomData))
}

struct Replay<E>(Json, PhantomData<E>);

impl<E: de::Error> IntoDeserializer<'_, E> for Replay<E> {
    type Deserializer = Self;
    fn into_deserializer(self) -> Self {
        self
    }
}

fn entries<E>(map: Map<String, Json>) -> impl Iterator<Item = (String, Replay<E>)> {
    map.into_iter().map(|(key, value)| (key, Replay(value, PhantomData)))
}

impl<'de, E: de::Error> Deserializer<'de> for Replay<E> {
    type Error = E;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        match self.0 {
            Json::Null => visitor.visit_unit(),
            Json::Bool(value) => visitor.visit_bool(value),
            Json::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Json::String(text) => visitor.visit_string(text),
            Json::Array(list) => {
                let list = list.into_iter().map(|value| Replay(value, PhantomData));
                SeqDeserializer::new(list).deserialize_any(visitor)
            }
            Json::Object(map) => MapDeserializer::new(entries(map)).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, E> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: Words,
        visitor: V,
    ) -> Result<V::Value, E> {
        match self.0 {
            Json::String(word) => visitor.visit_enum(word.into_deserializer()),
            Json::Object(map) => {
                visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(entries(map))))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map struct identifier ignored_any
    }
}
