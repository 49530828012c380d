//! How inspectors and scenes name and write the generic components.

use bevy_app::App;
use bevy_reflect::TypePath;
use haulcraft::command::Create;
use haulcraft::{
    Actor, ActorId, Bench, BenchId, Container, ContainerId, Pickup, PickupId, Robot, RobotId,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{Axes, Haul, Haulcraft, Linked, StationStash};

/// The library does not depend on Bevy, so its types have no `TypePath` to derive these from.
macro_rules! named {
    ($($outer:ident<$inner:ident>),* $(,)?) => {
        $(impl TypePath for $outer<$inner> {
            fn type_path() -> &'static str {
                concat!("bevy_haulcraft::", stringify!($outer), "<haulcraft::", stringify!($inner), ">")
            }

            fn short_type_path() -> &'static str {
                concat!(stringify!($outer), "<", stringify!($inner), ">")
            }
        })*

        pub(crate) fn register(app: &mut App) {
            app.register_type::<Axes>().register_type::<Haulcraft>().register_type::<StationStash>();
            $(app.register_type::<$outer<$inner>>();)*
        }
    };
}

named! {
    Haul<Actor>, Linked<ActorId>,
    Haul<Container>, Linked<ContainerId>,
    Haul<Bench>, Linked<BenchId>,
    Haul<Pickup>, Linked<PickupId>,
    Haul<Robot>, Linked<RobotId>,
}

/// A definition is written as the fields of a `create`, since by itself it leaves its name out.
macro_rules! written_as_create {
    ($($def:ident),*) => {$(
        impl Serialize for Haul<$def> {
            fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
                // As plain values, because RON would write a word such as a role so that it reads as null.
                let fields = serde_json::to_value(Create::from(self.0.clone()));
                fields.map_err(ser::Error::custom)?.serialize(writer)
            }
        }

        impl<'de> Deserialize<'de> for Haul<$def> {
            fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                match Create::deserialize(reader)? {
                    Create::$def(definition) => Ok(Self(*definition)),
                    _ => Err(de::Error::custom(concat!("it defines no ", stringify!($def)))),
                }
            }
        }
    )*};
}

written_as_create!(Actor, Container, Bench, Pickup, Robot);
