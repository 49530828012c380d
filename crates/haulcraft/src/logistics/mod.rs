//! Who needs what, who can spare what, and the claims between them.
//!
//! Crafting says what its benches need, as [`Post`]s. Robots say what they will carry, as claims.
//! Neither knows of the other. All is indexed by item first and then by place, so a search for
//! what nobody has ends at once, and a change wakes only those that wait for that item.
//!
//! These are saved: since when each want has been short and each bench without a worker, whose
//! [`Turn`] it is at an input, the draws, what was cleared from where, and when goods were last
//! moved out of each store. The rest follows from the containers, the posts and the claims, and is
//! built again by a load.

mod audit;
mod calls;
mod claims;
mod clutter;
mod demand;
mod draw;
mod input;
mod intake;
mod kindling;
mod lending;
mod matching;
mod post;
mod ranks;
mod refill;
mod shelves;
mod sorting;
mod sorts;
mod staffing;
mod turn;
mod unit;
mod wanted;
mod watch;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use self::calls::{Call, Haul};
pub(crate) use self::claims::Claims;
pub(crate) use self::clutter::Chore;
use self::clutter::Chores;
use self::demand::Demand;
pub(crate) use self::demand::Want;
use self::input::ServedInput;
pub(crate) use self::matching::{Counts, Lines, Matching, last_passing};
use self::post::Posted;
pub(crate) use self::post::{Bill, Escrow, Post, Stage};
pub(crate) use self::shelves::Shelf;
use self::shelves::Shelves;
pub(crate) use self::sorting::{EVICTED, Lot};
pub(crate) use self::sorts::Sort;
use self::sorts::Sorts;
pub(crate) use self::staffing::{Crew, Workplace};
pub(crate) use self::turn::{Objection, Turn, Verdict};
pub(crate) use self::unit::Reach;
use self::wanted::Wanted;
pub(crate) use self::wanted::Wants;
use self::watch::Watch;
use crate::base::{BenchId, ContainerId, HandleMap, ItemId, ObjectId, Position, Stack};
use crate::content::def::Role;
use crate::inventory::{Depot, Store};

/// A few stacks, no two of which are alike.
pub(crate) type Kinds = SmallVec<[Stack; 2]>;

/// One end of a delivery between containers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    pub depot: Depot,
    pub at: Position,
}

impl End {
    /// Robots know of no container that is inside an item or a robot.
    #[inline(always)]
    pub fn of(store: &Store, id: ContainerId) -> Option<Self> {
        Some(Self { depot: store.depot(id)?, at: store.containers[id].at })
    }

    /// Whether robots take from it for any want.
    #[inline]
    pub fn is_source(self) -> bool {
        matches!(self.depot.role, Role::Provider | Role::Storage)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Logistics {
    /// By the input that each is at.
    turns: FxHashMap<ContainerId, Turn>,
    /// The items that were carried out of a container for being in the way. Each list is sorted.
    pub cleared: FxHashMap<ContainerId, SmallVec<[ItemId; 2]>>,
    /// By the container or the bench that asks.
    demands: HandleMap<ObjectId, Demand>,

    /// Nothing is indexed until there is a robot, a want or a post.
    active: bool,
    /// No robot has worked further than this from its home.
    radius: u32,
    claims: HandleMap<ContainerId, Claims>,
    /// Counts claims made, so that a search can tell whether it is still good.
    serial: u64,
    sorts: Sorts,
    wanted: Wanted,
    shelves: Shelves,
    posts: HandleMap<BenchId, Posted>,
    inputs: HandleMap<ContainerId, ServedInput>,
    /// The posted benches that deliver to each container.
    outputs: FxHashMap<ContainerId, SmallVec<[BenchId; 1]>>,
    /// For each lender, the inputs whose turns count on it.
    borrowers: FxHashMap<ContainerId, SmallVec<[ContainerId; 1]>>,
    chores: Chores,
    /// By container, oldest first. No list is empty. Each request saves its own.
    calls: FxHashMap<ContainerId, Vec<Call>>,
    draws: draw::Draws,
    cold: kindling::Cold,
    refills: refill::Refills,
    sorting: sorting::Sorting,
    pub staffing: staffing::Staffing,
    watch: Watch,
    /// Containers that may now hold work for robots, or no longer need what is claimed, for a
    /// reason other than their contents. Robots take these as soon as they arise.
    pub news: Vec<ContainerId>,
}

impl Logistics {
    #[inline]
    pub fn is_active(&self) -> bool {
        self.active
    }

    /// Whether nothing asks for anything, so that robots only clear the floor.
    #[inline]
    pub fn is_quiet(&self) -> bool {
        self.demands.is_empty()
            && self.posts.is_empty()
            && self.sorting.is_empty()
            && self.calls.is_empty()
    }

    /// Indexes the containers, unless that has been done.
    pub fn activate(&mut self, store: &Store) {
        if !std::mem::replace(&mut self.active, true) {
            self.chores = Chores::new(&store.world.content);
            for id in store.containers.handles() {
                self.container_changed(store, id);
            }
        }
    }

    /// After a container was created, configured, moved or destroyed.
    pub fn container_changed(&mut self, store: &Store, id: ContainerId) {
        self.shelve(store, id);
        self.list_lots(store, id);
        self.derive_own_demand(store, id);
        if !store.containers.contains(id) {
            self.cleared.remove(&id);
            self.end_turn(store, id);
        }
        self.review_container(store, id);
    }

    /// After some of an item entered or left a container.
    #[inline]
    pub fn contents_changed(&mut self, store: &Store, id: ContainerId, item: ItemId) {
        self.shelve_item(store, id, item);
        self.review_lots(store, id, item);
        self.touch(store, id, item);
    }

    /// Brings up to date all that follows from what a container holds of an item, and from the
    /// claims on that.
    #[inline]
    pub fn touch(&mut self, store: &Store, id: ContainerId, item: ItemId) {
        if !self.is_quiet() {
            self.review_demands(store, id, Some(item));
            self.review_chores(store, id);
            self.wake_for(store, id, Some(item));
        }
    }

    /// After the host's rules on what enters containers may have changed.
    pub fn review_everything(&mut self, store: &Store) {
        for (id, container) in store.containers.iter() {
            if !container.spec.rules.is_empty() {
                self.review_container(store, id);
            }
        }
    }

    /// Like `touch`, for every item.
    pub fn review_container(&mut self, store: &Store, id: ContainerId) {
        self.review_demands(store, id, None);
        self.review_chores(store, id);
        self.wake_for(store, id, None);
    }
}

/// How many of `stacks` are like `kind`.
#[inline]
pub(crate) fn count_alike(stacks: &[Stack], kind: &Stack) -> u64 {
    let alike = stacks.iter().filter(|stack| stack.stacks_with(kind));
    alike.fold(0, |sum, stack| sum.saturating_add(stack.count))
}

/// Logistics counts kinds, which have no age.
fn ageless(mut stack: Stack) -> Stack {
    if stack.extra().freshness.is_some() {
        stack.edit(|extra| extra.freshness = None);
    }
    stack
}

/// Adds a stack to the one that it is like, or else to the end.
pub(crate) fn add_kind(kinds: &mut Kinds, stack: Stack) {
    match kinds.iter_mut().find(|kind| kind.stacks_with(&stack)) {
        Some(kind) => kind.count = kind.count.saturating_add(stack.count),
        None if stack.count > 0 => kinds.push(ageless(stack)),
        None => {}
    }
}

/// Takes as much of a stack as there is off the one that it is like, and says how many.
#[inline]
pub(crate) fn take_kind(kinds: &mut [Stack], stack: &Stack) -> u64 {
    let Some(kind) = kinds.iter_mut().find(|kind| kind.stacks_with(stack)) else { return 0 };
    let count = kind.count.min(stack.count);
    kind.count -= count;
    count
}
