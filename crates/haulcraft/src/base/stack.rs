use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ContainerId, Data, Fixed, RobotId, Ticks};

/// An item of one [`Content`](crate::Content), and meaningless with any other.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct ItemId(pub(crate) u32);

impl ItemId {
    /// Its place among the content's items, for tables and other languages.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Some of one item, all alike. The stacks that you read are copies: items move only through
/// the economy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack {
    pub(crate) item: ItemId,
    pub(crate) count: u64,
    /// Absent for a plain stack, which then costs no allocation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) extra: Option<Arc<Extra>>,
}

/// What sets a stack apart from a plain one of its item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Extra {
    /// Absent while it is full.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub durability: Option<u32>,
    #[serde(skip_serializing_if = "Data::is_empty")]
    pub data: Data,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub freshness: Option<Freshness>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contents: Option<ContainerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub robot: Option<RobotId>,
}

/// A perishable's age, as its last change and that tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Freshness {
    /// Millionths of a tick, at `since`.
    pub age: u64,
    pub since: Ticks,
    pub rate: Fixed,
}

impl Freshness {
    pub fn age_at(self, now: Ticks) -> u64 {
        self.age
            .saturating_add(now.saturating_sub(self.since).saturating_mul(self.rate.magnitude()))
    }

    /// The tick on which it is `life` ticks old, unless it does not age.
    pub fn spoils_at(self, life: Ticks) -> Option<Ticks> {
        match (life * Fixed::SCALE).saturating_sub(self.age) {
            0 => Some(self.since),
            _ if self.rate == Fixed::ZERO => None,
            left => Some(self.since.saturating_add(left.div_ceil(self.rate.magnitude()))),
        }
    }
}

static PLAIN: Extra =
    Extra { durability: None, data: Data::new(), freshness: None, contents: None, robot: None };

impl Stack {
    #[inline]
    pub(crate) fn plain(item: ItemId, count: u64) -> Self {
        Self { item, count, extra: None }
    }

    /// Its item.
    #[inline]
    pub fn item(&self) -> ItemId {
        self.item
    }

    /// How many.
    #[inline]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Its free data; empty if it has none.
    pub fn data(&self) -> &Data {
        &self.extra().data
    }

    /// The container that this item is.
    #[inline]
    pub fn contents(&self) -> Option<ContainerId> {
        self.extra().contents
    }

    /// The carried robot that this item is.
    #[inline]
    pub fn robot(&self) -> Option<RobotId> {
        self.extra().robot
    }

    #[inline]
    pub(crate) fn extra(&self) -> &Extra {
        self.extra.as_deref().unwrap_or(&PLAIN)
    }

    /// Changes what sets it apart, and goes back to plain if nothing does.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Extra)) {
        let mut extra = self.extra.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        change(&mut extra);
        self.extra = (extra != PLAIN).then(|| Arc::new(extra));
    }

    #[inline]
    pub(crate) fn with_count(&self, count: u64) -> Self {
        Self { item: self.item, count, extra: self.extra.clone() }
    }

    /// Whether the two may merge: all is equal but count and age.
    #[inline]
    pub(crate) fn stacks_with(&self, other: &Self) -> bool {
        self.item == other.item && alike(self.extra.as_deref(), other.extra.as_deref())
    }

    /// Whether it may merge with a plain stack of its item.
    #[inline]
    pub(crate) fn stacks_with_plain(&self) -> bool {
        alike(self.extra.as_deref(), None)
    }

    /// An order of stacks in which two are equal if they may merge.
    pub(crate) fn compare_kind(&self, other: &Self) -> std::cmp::Ordering {
        let (a, b) = (self.extra(), other.extra());
        (self.item, a.durability, &a.data, a.contents, a.robot).cmp(&(
            other.item,
            b.durability,
            &b.data,
            b.contents,
            b.robot,
        ))
    }

    /// A container or a robot: one of a kind, never split or merged.
    #[inline]
    pub(crate) fn is_unique(&self) -> bool {
        self.extra.as_ref().is_some_and(|extra| extra.contents.is_some() || extra.robot.is_some())
    }
}

#[inline]
fn alike(a: Option<&Extra>, b: Option<&Extra>) -> bool {
    if a.is_none() && b.is_none() {
        return true;
    }
    let (a, b) = (a.unwrap_or(&PLAIN), b.unwrap_or(&PLAIN));
    (a.durability, a.contents, a.robot) == (b.durability, b.contents, b.robot) && a.data == b.data
}
