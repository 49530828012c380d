//! A client's read-only copy of the objects that it may see.
//!
//! The server keeps a [`Feed`] for each client. Given a [`Sight`] and the drained events, the feed
//! makes an [`Update`], which any reliable, ordered transport carries to the client's [`Replica`].
//!
//! ```
//! use haulcraft::replica::{Feed, Replica, Sight};
//! use haulcraft::defs::{ContentDef, ItemDef};
//! use haulcraft::{Actor, Economy};
//!
//! let mut server = Economy::new(ContentDef::new().item("ore", ItemDef::new()).build()?);
//! let ann = server.spawn_actor(Actor::named("ann").container("backpack", 4))?;
//! let backpack = server.find("ann.backpack")?;
//! let (mut feed, mut replica) = (Feed::new(), Replica::new());
//!
//! server.add(backpack, "3 ore")?;
//! let events: Vec<_> = server.drain_events().collect();
//! let sight = Sight::around(&server, ann, 20.0, 3.0)?;
//! replica.apply(&feed.update(&server, &sight, &events))?;
//! assert_eq!(replica.count(backpack, "ore"), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod feed;
mod follow;
mod gauge;
mod seen;
mod sight;

use serde::{Deserialize, Serialize};

pub use self::feed::Feed;
pub use self::gauge::Gauge;
pub use self::seen::{
    Body, Seen, SeenActor, SeenBench, SeenContainer, SeenGround, SeenJob, SeenPickup, SeenRobot,
};
pub use self::sight::Sight;
use crate::base::{
    ActorId, BenchId, ContainerId, GroundId, ItemId, JobId, Name, ObjectId, ObjectKind, PickupId,
    Position, RobotId, SortedMap, Ticks,
};
use crate::world::events::Event;

/// One message from a [`Feed`] to its [`Replica`]. It needs a self-describing format, such as JSON
/// or MessagePack with named fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    number: u64,
    tick: Ticks,
    /// Present in a snapshot, which replaces all that the replica has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    legend: Option<Legend>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    events: Vec<Event>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    objects: Vec<(ObjectId, Seen)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    gauges: Vec<(ObjectId, Option<Gauge>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    gone: Vec<ObjectId>,
}

/// What it takes to read ticks and item ids without the content.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Legend {
    /// In hex.
    fingerprint: String,
    ticks_per_second: u32,
    items: Vec<Name>,
}

impl Update {
    /// The server's tick.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// Whether it replaces all that the replica has.
    pub fn is_snapshot(&self) -> bool {
        self.legend.is_some()
    }

    /// The events that the client may know of, to play sounds and refresh a UI by.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The objects that it sends whole: those that came into sight, or changed in a way that no
    /// event spells out.
    pub fn sent_whole(&self) -> impl Iterator<Item = ObjectId> {
        self.objects.iter().map(|(id, _)| *id)
    }

    /// The objects that were destroyed or went out of sight.
    pub fn gone(&self) -> &[ObjectId] {
        &self.gone
    }
}

/// An update was lost, repeated or overtaken. The server should [restart](Feed::restart) the feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("update {found} came where {expected} was due: ask the server for a snapshot")]
pub struct OutOfOrder {
    expected: u64,
    found: u64,
}

/// The objects that one client may see, under the server's handles, as of the last update.
/// It runs no rules and needs no content.
#[derive(Clone, Debug, Default)]
pub struct Replica {
    next: u64,
    now: Ticks,
    legend: Legend,
    objects: SortedMap<ObjectId, Seen>,
    gauges: SortedMap<ObjectId, Gauge>,
}

/// Equal if they show the same, whichever updates led there.
impl PartialEq for Replica {
    fn eq(&self, other: &Self) -> bool {
        (self.now, &self.legend, &self.objects, &self.gauges)
            == (other.now, &other.legend, &other.objects, &other.gauges)
    }
}

macro_rules! by_kind {
    ($($name:ident($id:ty) -> $body:ident($seen:ty);)*) => {$(
        #[doc = concat!("The ", stringify!($name), " behind a handle, if it is in sight.")]
        pub fn $name(&self, id: $id) -> Option<&$seen> {
            if let Body::$body(body) = &self.object(id)?.body { Some(body) } else { None }
        }
    )*};
}

impl Replica {
    /// An empty one, which waits for a snapshot.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the feed's next update, or any snapshot.
    ///
    /// # Errors
    /// If it is neither. Nothing has changed then.
    pub fn apply(&mut self, update: &Update) -> Result<(), OutOfOrder> {
        match &update.legend {
            Some(legend) => *self = Self { legend: legend.clone(), ..Self::default() },
            None if update.number == self.next && self.next > 0 => {}
            None => return Err(OutOfOrder { expected: self.next, found: update.number }),
        }
        self.follow(&update.events, update.tick);
        self.correct(update);
        Ok(())
    }

    /// Takes what the events do not tell.
    fn correct(&mut self, update: &Update) {
        self.objects.extend(update.objects.iter().cloned());
        for (id, gauge) in &update.gauges {
            match gauge {
                Some(gauge) => self.gauges.insert(*id, *gauge),
                None => self.gauges.remove(id),
            };
        }
        for id in &update.gone {
            self.objects.remove(id);
            self.gauges.remove(id);
        }
        self.next = update.number.wrapping_add(1);
    }

    /// The server's tick at the last update.
    pub fn now(&self) -> Ticks {
        self.now
    }

    /// The server's tick rate.
    pub fn ticks_per_second(&self) -> u32 {
        self.legend.ticks_per_second
    }

    /// The [fingerprint](crate::Content::fingerprint) of the server's content, once a snapshot has
    /// come. If the client's is the same, so are the ids of its items.
    pub fn fingerprint(&self) -> Option<u64> {
        u64::from_str_radix(&self.legend.fingerprint, 16).ok()
    }

    /// The name of an item in a stack or an event.
    pub fn item_name(&self, item: ItemId) -> Option<&Name> {
        self.legend.items.get(item.index())
    }

    /// Every object in sight.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Seen)> {
        self.objects.iter().map(|(id, seen)| (*id, seen))
    }

    /// The object behind a handle, if it is in sight.
    pub fn object(&self, id: impl Into<ObjectId>) -> Option<&Seen> {
        self.objects.get(&id.into())
    }

    /// The object in sight of that kind and name.
    pub fn find(&self, kind: ObjectKind, name: &str) -> Option<ObjectId> {
        let name = Some(Name::new(name));
        self.objects().find(|(id, seen)| id.kind() == kind && seen.name == name).map(|(id, _)| id)
    }

    by_kind! {
        container(ContainerId) -> Container(SeenContainer);
        ground(GroundId) -> Ground(SeenGround);
        actor(ActorId) -> Actor(SeenActor);
        bench(BenchId) -> Bench(SeenBench);
        job(JobId) -> Job(SeenJob);
        robot(RobotId) -> Robot(SeenRobot);
        pickup(PickupId) -> Pickup(SeenPickup);
    }

    /// How many of an item are directly in a container; 0 unless it is open.
    pub fn count(&self, container: ContainerId, item: &str) -> u64 {
        let item = Name::new(item);
        let stacks = self.container(container).into_iter().flat_map(|seen| seen.stacks.values());
        let alike = stacks.filter(|(stack, _)| self.item_name(stack.item()) == Some(&item));
        alike.fold(0, |sum, (stack, _)| sum.saturating_add(stack.count()))
    }

    /// Where to draw a robot, `ticks` after the last update.
    pub fn robot_position(&self, id: RobotId, ticks: f64) -> Option<Position> {
        let robot = self.robot(id)?;
        let tick = self.now.saturating_add(ticks as Ticks);
        let walked =
            |walk: &crate::Walk| walk.position(tick, ticks.fract(), self.ticks_per_second());
        Some(robot.walk.as_ref().map_or(robot.at, walked))
    }

    /// A robot's fuel, the work done on a job's present unit, or what an open bench's lit fuel
    /// has left.
    pub fn gauge(&self, id: impl Into<ObjectId>) -> Option<Gauge> {
        self.gauges.get(&id.into()).copied()
    }
}
