//! `create`, `configure` and `destroy`.

use serde::{Deserialize, Serialize, Serializer};

use super::keyed::{Keyed, Read, deserialize_by_read};
use super::{ObjectRef, Outcome, Verb, crafting};
#[cfg(feature = "schema")]
use crate::base::description;
use crate::base::{ActorId, BenchId, Cause, ContainerId, Name, PickupId, Ref, Result, RobotId};
use crate::content::def::{Actor, Bench, Container, Pickup, Robot};
use crate::content::{Checker, ContainerSpec, RobotSpec};
use crate::economy::Economy;
use crate::tree::Node;

/// Declares `Create` and `Configure`, which are written as a definition with one more key.
macro_rules! kinds {
    ($($key:ident: $def:ident, $id:ty;)*) => {
        /// `create`: makes an object and gives its handle. Its name stands under the key of its
        /// kind, and is blank if it has none. A definition converts into it, or into a
        /// [`Command`](super::Command).
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Create {
            $(#[doc = concat!("`", stringify!($key), "`")] $def(Box<$def>),)*
        }

        /// `configure`: changes the fields that it gives of an object.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Configure {
            $(#[doc = concat!("`", stringify!($key), "`")] $def(Ref<$id>, Box<$def>),)*
        }

        impl Configure {
            $(
                #[doc = concat!("Changes one ", stringify!($key), ".")]
                pub fn $key($key: impl Into<Ref<$id>>, changes: $def) -> Self {
                    Self::$def($key.into(), Box::new(changes))
                }
            )*
        }

        $(
            impl From<$def> for Create {
                fn from(def: $def) -> Self {
                    Self::$def(Box::new(def))
                }
            }

            impl From<$def> for super::Command {
                fn from(def: $def) -> Self {
                    Self::Create(def.into())
                }
            }
        )*

        impl Create {
            pub(crate) const KEYS: &[&str] = &[$(stringify!($key)),*];

            pub(crate) fn name(&self) -> Option<&Name> {
                match self { $(Self::$def(def) => def.name.as_ref(),)* }
            }
        }

        describe!(Create => {
            let doc = "Makes an object, with its fields as in a file, and gives its handle.";
            let cases = vec![$(keyed::<$def>(written!(#[doc = "Its name, or blank."] $key: Name))),*];
            Declaration::new("Create", doc, Shape::Keyed(cases)).giving::<crate::base::ObjectId>()
        });

        describe!(Configure => {
            let doc = "Changes the fields that it gives of an object.";
            let cases = vec![$(keyed::<$def>(written!(#[doc = "The object."] $key: Ref<$id>))),*];
            Declaration::new("Configure", doc, Shape::Keyed(cases))
        });

        impl Serialize for Create {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$def(def) => {
                        write(stringify!($key), self.name().cloned().unwrap_or_default(), def, serializer)
                    })*
                }
            }
        }

        impl Serialize for Configure {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$def(object, def) => write(stringify!($key), object, def, serializer),)*
                }
            }
        }

        impl Create {
            fn read(node: Node) -> Read<Self> {
                let mut fields = Keyed::new(node)?;
                match fields.subject(Create::KEYS)? {
                    $(key @ stringify!($key) => {
                        let name = Some(fields.take::<Name>(key)?).filter(|name| !name.is_empty());
                        fields.read().map(|def| $def { name, ..def }.into())
                    })*
                    other => Err(serde::de::Error::unknown_field(other, Create::KEYS)),
                }
            }
        }

        impl Configure {
            fn read(node: Node) -> Read<Self> {
                let mut fields = Keyed::new(node)?;
                match fields.subject(Create::KEYS)? {
                    $(key @ stringify!($key) => Ok(Self::$def(fields.take(key)?, fields.read()?)),)*
                    other => Err(serde::de::Error::unknown_field(other, Create::KEYS)),
                }
            }
        }

        deserialize_by_read!(Create, Configure);
    };
}

kinds! {
    container: Container, ContainerId;
    actor: Actor, ActorId;
    bench: Bench, BenchId;
    robot: Robot, RobotId;
    pickup: Pickup, PickupId;
}

/// A definition with one more key.
#[cfg(feature = "schema")]
fn keyed<D: description::Describe>(key: description::Written) -> description::Case {
    let record = description::Declaration::record(key, &[key], &[]);
    description::Case::new(key.name, record.extending::<D>())
}

fn write<S: Serializer>(
    key: &str,
    object: impl Serialize,
    def: impl Serialize,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    struct Entry<'a, T>(&'a str, T);

    impl<T: Serialize> Serialize for Entry<'_, T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map([(self.0, &self.1)])
        }
    }

    #[derive(Serialize)]
    struct Written<A, B> {
        #[serde(flatten)]
        object: A,
        #[serde(flatten)]
        def: B,
    }
    Written { object: Entry(key, object), def }.serialize(serializer)
}

impl Verb for Create {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        Ok(Outcome::Object(match self.clone() {
            Self::Container(def) => economy.spawn_container(*def)?.into(),
            Self::Actor(def) => economy.spawn_actor(*def)?.into(),
            Self::Bench(def) => economy.spawn_bench(*def)?.into(),
            Self::Robot(def) => economy.spawn_robot(*def)?.into(),
            Self::Pickup(def) => economy.spawn_pickup(*def)?.into(),
        }))
    }

    fn check(&self, cx: &mut Checker<'_>) {
        match self {
            Self::Container(def) => drop(ContainerSpec::compile(cx, def)),
            Self::Actor(def) => drop(def.resolve(cx)),
            Self::Bench(def) => drop(def.resolve(cx)),
            Self::Robot(def) => drop(RobotSpec::compile(cx, def)),
            Self::Pickup(def) => drop(def.resolve(cx)),
        }
    }
}

impl Verb for Configure {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        match self.clone() {
            Self::Container(id, def) => economy.configure_container(economy.resolve(&id)?, *def),
            Self::Actor(id, def) => economy.configure_actor(economy.resolve(&id)?, *def),
            Self::Bench(id, def) => crafting::configure(economy, economy.resolve(&id)?, *def),
            Self::Robot(id, def) => economy.configure_robot(economy.resolve(&id)?, *def),
            Self::Pickup(id, def) => economy.configure_pickup(economy.resolve(&id)?, *def),
        }
        .map(Into::into)
    }

    /// The changes are only part of a definition, so only their names can be judged alone.
    fn check(&self, cx: &mut Checker<'_>) {
        let alone = match self.clone() {
            Self::Container(_, def) => Create::Container(def),
            Self::Actor(_, def) => Create::Actor(def),
            Self::Bench(_, def) => Create::Bench(def),
            Self::Robot(_, def) => Create::Robot(def),
            Self::Pickup(_, def) => Create::Pickup(def),
        };
        let mut inner = Checker::new(cx.content);
        alone.check(&mut inner);
        for problem in inner.finish().0 {
            if matches!(problem.error.cause(), Cause::Unknown { .. }) {
                cx.adopt(problem);
            }
        }
    }
}

/// `destroy`: destroys a container, actor, bench, robot or pickup. What it held falls to the ground.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Destroy {
    /// The object.
    pub object: ObjectRef,
}

describe!(Destroy => Declaration::of::<ObjectRef>().called(written!(
    /// Destroys a container, actor, bench, robot or pickup. What it held falls to the ground.
    Destroy
)));

impl Destroy {
    /// Of this object.
    pub fn new(object: impl Into<ObjectRef>) -> Self {
        Self { object: object.into() }
    }
}

impl Verb for Destroy {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.destroy(self.object.resolve(economy)?).map(Into::into)
    }
}
