use std::fmt;
use std::num::NonZeroU64;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Name, NameKind};

const INDEX_BITS: u32 = 28;
const GENERATION_BITS: u32 = 22;
/// A slot that reaches this generation is never used again, so no handle ever comes back.
pub(super) const RETIRED: u32 = (1 << GENERATION_BITS) - 1;

described! {
    /// What a handle refers to.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum ObjectKind {
        /// A container.
        Container = 1,
        /// An actor.
        Actor,
        /// A bench.
        Bench,
        /// A robot.
        Robot,
        /// A placed pickup.
        Pickup,
        /// A stack on the ground.
        Ground,
        /// A crafting job.
        Job,
    }
}

impl ObjectKind {
    const ALL: [Self; 7] = [
        Self::Container,
        Self::Actor,
        Self::Bench,
        Self::Robot,
        Self::Pickup,
        Self::Ground,
        Self::Job,
    ];

    pub(crate) fn name_kind(self) -> NameKind {
        match self {
            Self::Container => NameKind::Container,
            Self::Actor => NameKind::Actor,
            Self::Bench => NameKind::Bench,
            Self::Robot => NameKind::Robot,
            Self::Pickup => NameKind::Pickup,
            Self::Ground => NameKind::Ground,
            Self::Job => NameKind::Job,
        }
    }
}

impl fmt::Display for ObjectKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name_kind().fmt(f)
    }
}

/// A handle to an object of any kind. It fits in 53 bits, is never 0, and is the same after a
/// save, in a clone and on every peer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub struct ObjectId(NonZeroU64);

impl ObjectId {
    #[inline]
    fn new(kind: ObjectKind, index: u32, generation: u32) -> Self {
        let high = (kind as u64) << GENERATION_BITS | u64::from(generation);
        Self(NonZeroU64::new(high << INDEX_BITS | u64::from(index)).unwrap_or(NonZeroU64::MAX))
    }

    /// The handle as a number, for other languages.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// The handle that gave this number, if any could have.
    pub fn from_bits(bits: u64) -> Option<Self> {
        let kind = bits >> (INDEX_BITS + GENERATION_BITS);
        if !(1..=ObjectKind::ALL.len() as u64).contains(&kind) {
            return None;
        }
        NonZeroU64::new(bits).map(Self)
    }

    /// What it refers to.
    #[inline]
    pub fn kind(self) -> ObjectKind {
        ObjectKind::ALL[(self.to_bits() >> (INDEX_BITS + GENERATION_BITS)) as usize - 1]
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        index(self) as usize
    }

    /// The typed handle, if this is one of that kind.
    #[inline]
    pub(crate) fn typed<H: Handle>(self) -> Option<H> {
        (self.to_bits() >> (INDEX_BITS + GENERATION_BITS) == H::KIND as u64).then(|| H::wrap(self))
    }
}

impl From<ObjectId> for u64 {
    #[inline]
    fn from(id: ObjectId) -> Self {
        id.to_bits()
    }
}

impl TryFrom<u64> for ObjectId {
    type Error = super::Error;
    fn try_from(bits: u64) -> super::Result<Self> {
        Self::from_bits(bits)
            .ok_or_else(|| super::Error::invalid(format!("{bits} is not a handle")))
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} #{}", self.kind(), index(*self))?;
        match generation(*self) {
            0 => Ok(()),
            generation => write!(f, "v{generation}"),
        }
    }
}

impl fmt::Debug for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[inline]
fn index(id: ObjectId) -> u32 {
    id.to_bits() as u32 & ((1 << INDEX_BITS) - 1)
}

#[inline]
fn generation(id: ObjectId) -> u32 {
    (id.to_bits() >> INDEX_BITS) as u32 & RETIRED
}

/// A typed handle into an arena.
pub(crate) trait Handle: Copy + Ord + Into<ObjectId> {
    const KIND: ObjectKind;

    fn wrap(id: ObjectId) -> Self;

    #[inline]
    fn from_parts(index: usize, generation: u32) -> Self {
        Self::wrap(ObjectId::new(Self::KIND, index as u32, generation))
    }

    #[inline]
    fn index(self) -> usize {
        index(self.into()) as usize
    }

    #[inline]
    fn generation(self) -> u32 {
        generation(self.into())
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident: $kind:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "ObjectId", into = "ObjectId")]
        pub struct $name(ObjectId);

        impl $name {
            /// The handle as a number, for other languages.
            #[inline]
            pub fn to_bits(self) -> u64 {
                self.0.to_bits()
            }

            /// The handle that gave this number, if it is one of this kind.
            pub fn from_bits(bits: u64) -> Option<Self> {
                ObjectId::from_bits(bits)?.typed()
            }
        }

        impl Handle for $name {
            const KIND: ObjectKind = ObjectKind::$kind;
            #[inline]
            fn wrap(id: ObjectId) -> Self {
                Self(id)
            }
        }

        impl From<$name> for ObjectId {
            #[inline]
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl From<$name> for Option<ObjectId> {
            fn from(id: $name) -> Self {
                Some(id.0)
            }
        }

        impl From<$name> for Ref<$name> {
            #[inline]
            fn from(id: $name) -> Self {
                Self::Id(id)
            }
        }

        impl TryFrom<ObjectId> for $name {
            type Error = super::Error;
            fn try_from(id: ObjectId) -> super::Result<Self> {
                id.typed().ok_or_else(|| super::Error::invalid(format!("{id} is no {}", Self::KIND)))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)
            }
        }
    )*};
}

handles! {
    /// A handle to a container.
    ContainerId: Container,
    /// A handle to an actor.
    ActorId: Actor,
    /// A handle to a bench.
    BenchId: Bench,
    /// A handle to a robot.
    RobotId: Robot,
    /// A handle to a placed pickup.
    PickupId: Pickup,
    /// A handle to a stack on the ground.
    GroundId: Ground,
    /// A handle to a crafting job.
    JobId: Job,
}

/// An object by handle or by name: a number or a text when serialised.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum Ref<H> {
    /// By handle.
    Id(H),
    /// By name; for a container, a reference such as `player.backpack/0`.
    Name(Name),
}

impl<H> From<&str> for Ref<H> {
    #[inline]
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl<H> From<Name> for Ref<H> {
    #[inline]
    fn from(name: Name) -> Self {
        Self::Name(name)
    }
}

impl<'de, H: TryFrom<ObjectId, Error: fmt::Display>> Deserialize<'de> for Ref<H> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match deserializer.deserialize_any(RefVisitor)? {
            Ref::Id(id) => Self::Id(H::try_from(id).map_err(de::Error::custom)?),
            Ref::Name(name) => Self::Name(name),
        })
    }
}

struct RefVisitor;

impl Visitor<'_> for RefVisitor {
    type Value = Ref<ObjectId>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name or a handle")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(name.into())
    }

    fn visit_u64<E: de::Error>(self, bits: u64) -> Result<Self::Value, E> {
        ObjectId::try_from(bits).map(Ref::Id).map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, bits: i64) -> Result<Self::Value, E> {
        self.visit_u64(
            u64::try_from(bits).map_err(|_| E::custom(format!("{bits} is not a handle")))?,
        )
    }
}
