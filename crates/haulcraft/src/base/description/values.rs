//! The descriptions of plain values.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Describe, Type};
use crate::base::*;

macro_rules! plain {
    ($($($name:ty),* => $kind:expr;)*) => {$($(
        impl Describe for $name {
            const TYPE: Type = $kind;
        }
    )*)*};
}

// In answers and events, an item or a space is written as its name.
plain! {
    bool => Type::Flag;
    str, String, Name, ItemId, Space => Type::Text;
    f64, Fixed => Type::Number;
    u64 => Type::Whole(0, u64::MAX);
    u8, u32, i32 => Type::Whole(Self::MIN as i64, Self::MAX as u64);
    usize => u32::TYPE;
    Value, serde_json::Value => Type::Any;
    ObjectId => Type::Handle(None);
    ContainerId, ActorId, BenchId, RobotId, PickupId, GroundId, JobId => Type::Handle(Some(Self::KIND));
    [u32; 2] => Type::Array(&u32::TYPE, 2, 2);
    [i32; 2] => Type::Array(&i32::TYPE, 2, 2);
    [f64; 3] => Position::TYPE;
}

macro_rules! wrapping {
    ($($name:ty => $kind:expr;)*) => {$(
        impl<T: Describe> Describe for $name {
            const TYPE: Type = $kind;
        }
    )*};
}

wrapping! {
    Option<T> => Type::Nullable(&T::TYPE);
    [T] => Type::List(&T::TYPE);
    Vec<T> => Type::List(&T::TYPE);
}

impl<T: Describe + ?Sized> Describe for &T {
    const TYPE: Type = T::TYPE;
}

impl<T: Describe + ?Sized> Describe for Arc<T> {
    const TYPE: Type = T::TYPE;
}

impl<K, T: Describe> Describe for BTreeMap<K, T> {
    const TYPE: Type = Type::Table(&T::TYPE);
}

impl<K, T: Describe> Describe for SortedMap<K, T> {
    const TYPE: Type = Type::Table(&T::TYPE);
}

impl<H: Handle> Describe for Ref<H> {
    const TYPE: Type = Type::Ref(H::KIND);
}

describe!(Point => Declaration::new(
    "Point",
    "`[x, y]` or `[x, y, z]`.",
    Shape::Alias(Type::Array(&Type::Number, 2, 3)),
));

describe!(Position => Declaration::new(
    "Position",
    "`[x, y, z]`. Its space is in the `space` beside it.",
    Shape::Alias(Type::Array(&Type::Number, 3, 3)),
));

describe!(Error => Declaration::new("Refusal", "Why something was refused.", Shape::Record {
    base: None,
    fields: vec![
        Field::new(&written!(#[doc = "A stable word."] code: ErrorCode), true),
        Field::new(&written!(#[doc = "The reason in words."] message: String), true),
    ],
    open: true,
}));
