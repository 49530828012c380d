//! What the fields of a command refer to, found from their types.

use super::{Batch, Command, ObjectRef, StackRef};
use crate::base::{
    ActorId, BenchId, ContainerId, Data, GroundId, JobId, Name, PickupId, Point, Ref, RobotId,
    Value,
};
use crate::content::def::{Amount, List, ModifierDef};
use crate::crafting::WhenFull;
use crate::inventory::Overflow;
use crate::world::events::Topic;

/// Each thing that a command refers to, under the key of its field.
pub(super) type Mentioned<'a> = Vec<(&'static str, Mention<'a>)>;

/// A field, or a whole command. `fields!` asks this of every field, so a field whose type has not
/// said what it refers to does not compile.
pub(super) trait Mentions {
    fn mentions<'a>(&'a self, key: &'static str, found: &mut Mentioned<'a>);
}

macro_rules! mentions {
    ($($variant:ident($field:ty),)* _ => $($plain:ty),*) => {
        /// One thing that a field refers to.
        #[derive(Clone, Copy)]
        pub(super) enum Mention<'a> {
            $($variant(&'a $field),)*
        }

        $(impl Mentions for $field {
            fn mentions<'a>(&'a self, key: &'static str, found: &mut Mentioned<'a>) {
                found.push((key, Mention::$variant(self)));
            }
        })*

        $(impl Mentions for $plain {
            fn mentions<'a>(&'a self, _: &'static str, _: &mut Mentioned<'a>) {}
        })*
    };
}

mentions! {
    Actor(Ref<ActorId>),
    Container(Ref<ContainerId>),
    Bench(Ref<BenchId>),
    Robot(Ref<RobotId>),
    Pickup(Ref<PickupId>),
    Job(Ref<JobId>),
    Object(ObjectRef),
    Stack(StackRef),
    Ground(GroundId),
    Point(Point),
    Step(Command),
    Name(Name),
    Amount(Amount),
    _ => bool, u8, i32, u32, u64, usize, f64, String, Value, Data, Batch, WhenFull, Overflow, Topic,
        ModifierDef
}

impl<T: Mentions> Mentions for Option<T> {
    fn mentions<'a>(&'a self, key: &'static str, found: &mut Mentioned<'a>) {
        if let Some(value) = self {
            value.mentions(key, found);
        }
    }
}

impl<T: Mentions> Mentions for List<T> {
    fn mentions<'a>(&'a self, key: &'static str, found: &mut Mentioned<'a>) {
        for entry in self.iter() {
            entry.mentions(key, found);
        }
    }
}
