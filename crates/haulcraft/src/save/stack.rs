//! A saved stack, wherever it is.

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;

use super::reader::{Reader, ensure};
use super::{AdjustmentKind, SaveError, is_default};
use crate::base::{
    ContainerId, Data, Fixed, Freshness, Name, ObjectId, RobotId, Stack, Ticks, limits,
};
use crate::inventory::Store;

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedStack {
    pub item: Name,
    pub count: u64,
    /// Absent while it is full.
    #[serde(default, skip_serializing_if = "is_default")]
    pub durability: Option<u32>,
    #[serde(default, skip_serializing_if = "Data::is_empty")]
    pub data: Data,

    #[serde(default, skip_serializing_if = "is_default")]
    pub age: Option<SavedAge>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub contents: Option<ContainerId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub robot: Option<RobotId>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedAge {
    /// Millionths of a tick, as of the tick `since`.
    pub was: u64,
    pub since: Ticks,
    pub rate: Fixed,
}

impl SavedStack {
    pub fn of(store: &Store, stack: &Stack) -> Self {
        let extra = stack.extra();
        Self {
            item: store.world.content[stack.item].name.clone(),
            count: stack.count,
            durability: extra.durability,
            data: extra.data.clone(),
            age: extra.freshness.map(|Freshness { age, since, rate }| SavedAge {
                was: age,
                since,
                rate,
            }),
            contents: extra.contents,
            robot: extra.robot,
        }
    }

    /// A stack that really exists in `holder`, in hand. The containers must have been loaded.
    pub fn load(&self, reader: &mut Reader<'_>, holder: ObjectId) -> Result<Stack, SaveError> {
        if let Some(id) = self.contents {
            let is_inside = reader
                .store
                .containers
                .get(id)
                .is_some_and(|inside| inside.owner == Some(id.into()));
            ensure(
                is_inside && reader.insides.insert(id),
                "an item's inside is missing, or is another's too",
            )?;
        }
        let stack = self.describe(reader)?;
        let item = &reader.store.world.content[stack.item];
        if item.placeholder {
            reader.note(
                AdjustmentKind::Placeholder,
                format!("there is no item {:?}: its stacks are kept, inert", item.name),
            );
        } else if reader.content_changed
            && let Some(change) = self.change_of_wear(reader, item.durability)
        {
            reader.note_on(holder, AdjustmentKind::Durability, change);
        }
        Ok(stack)
    }

    /// What to report, if the item's full durability is another than it was saved with.
    fn change_of_wear(&self, reader: &Reader<'_>, full: Option<u32>) -> Option<String> {
        let was = reader.durability.get(&self.item).copied();
        let left = self.durability.or(was)?;
        let now = match full {
            None => "none".into(),
            // A save may lack the full durability, and then only a stack that is over it tells.
            Some(full) if was.map_or(left < full, |was| was == full) => return None,
            Some(full) => format!("{} of {full}", self.durability.unwrap_or(full).min(full)),
        };
        let of = was.map(|was| format!(" of {was}")).unwrap_or_default();
        Some(format!("'s {} had the durability {left}{of}, and now has {now}", self.item))
    }

    /// A stack that only says which items are meant, such as a robot's claim.
    pub fn describe(&self, reader: &mut Reader<'_>) -> Result<Stack, SaveError> {
        let unique = self.contents.is_some() || self.robot.is_some();
        ensure(
            (1..=if unique { 1 } else { limits::COUNT }).contains(&self.count),
            "a count is out of range",
        )?;
        ensure(
            self.data.values().all(|value| value.check().is_ok()),
            "a stack's data nests too deeply",
        )?;
        ensure(self.durability != Some(0), "a stack has no durability left")?;
        let freshness = self.age.as_ref().map(|&SavedAge { was, since, rate }| {
            ensure(rate >= Fixed::ZERO, "a stack grows younger")?;
            Ok(Freshness { age: reader.scale(was), since: reader.past(since)?, rate })
        });
        let (freshness, mut stack) =
            (freshness.transpose()?, Stack::plain(reader.item(&self.item), self.count));
        let (item, now) = (&reader.store.world.content[stack.item], reader.store.world.now);
        let fresh = Freshness { age: 0, since: now, rate: Fixed::ONE };
        stack.edit(|extra| {
            (extra.data, extra.contents, extra.robot) =
                (self.data.clone(), self.contents, self.robot);
            (extra.durability, extra.freshness) = if item.placeholder {
                (self.durability, freshness)
            } else {
                (
                    self.durability.filter(|left| Some(*left) < item.durability),
                    item.spoils.map(|_| freshness.unwrap_or(fresh)),
                )
            };
        });
        Ok(stack)
    }
}
