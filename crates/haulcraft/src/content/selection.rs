use std::sync::Arc;

use super::Content;
use super::def::Amount;
use crate::base::{
    Cause, Data, Error, ItemId, Name, NameKind, Order, Result, Stack, Value, fold, limits,
};

/// An [`Amount`] with its names looked up: which stacks, and how many. Keep one to skip the
/// look-up in a hot path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    pub(crate) count: u64,
    first: ItemId,
    /// Absent for any stack of one item, which then costs no allocation.
    narrow: Option<Arc<Narrow>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Narrow {
    /// Sorted, and never empty.
    items: Vec<ItemId>,
    /// As written, if that was a tag or alternatives.
    choice: Option<Name>,
    durability: Option<u32>,
    data: Option<Data>,
}

impl Selection {
    #[inline]
    pub(crate) fn of(item: ItemId, count: u64) -> Self {
        Self { count, first: item, narrow: None }
    }

    /// How many.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The items that will do, in the order of their names.
    #[inline]
    pub fn items(&self) -> &[ItemId] {
        self.narrow.as_ref().map_or(std::slice::from_ref(&self.first), |narrow| &narrow.items)
    }

    /// The durability that a stack must have.
    pub fn durability(&self) -> Option<u32> {
        self.narrow.as_ref()?.durability
    }

    /// The data that a stack must have.
    pub fn data(&self) -> Option<&Data> {
        self.narrow.as_ref()?.data.as_ref()
    }

    pub(crate) fn with_count(&self, count: u64) -> Self {
        Self { count, ..self.clone() }
    }

    /// Like it, but of the `allowed` items alone, if any of them will do. They must be sorted.
    pub(crate) fn among(&self, content: &Content, allowed: &[ItemId]) -> Option<Self> {
        let mut items = self.items().to_vec();
        items.retain(|item| allowed.binary_search(item).is_ok());
        let first = *items.first()?;
        if items.len() == self.items().len() {
            return Some(self.clone());
        }
        let names: Vec<&str> = items.iter().map(|item| content[*item].name.as_str()).collect();
        let narrow = Narrow {
            choice: (names.len() > 1).then(|| names.join("|").into()),
            items,
            durability: self.durability(),
            data: self.data().cloned(),
        };
        Some(Self { count: self.count, first, narrow: Some(Arc::new(narrow)) })
    }

    /// The one item that is selected, if nothing else narrows the selection.
    #[inline]
    pub(crate) fn only_item(&self) -> Option<ItemId> {
        self.narrow.is_none().then_some(self.first)
    }

    /// Whether the item alone decides if a stack matches.
    #[inline]
    pub(crate) fn is_by_item(&self) -> bool {
        self.narrow
            .as_ref()
            .is_none_or(|narrow| narrow.durability.is_none() && narrow.data.is_none())
    }

    #[inline]
    pub(crate) fn includes(&self, item: ItemId) -> bool {
        self.narrow
            .as_ref()
            .map_or(self.first == item, |narrow| narrow.items.binary_search(&item).is_ok())
    }

    #[inline]
    pub(crate) fn matches(&self, content: &Content, stack: &Stack) -> bool {
        self.includes(stack.item)
            && self.durability().is_none_or(|wanted| content.durability(stack) == Some(wanted))
            && self.data().is_none_or(|wanted| stack.data() == wanted)
    }

    /// The item's name, or the tag or alternatives as written.
    pub(crate) fn label(&self, content: &Content) -> Name {
        let choice = self.narrow.as_ref().and_then(|narrow| narrow.choice.as_ref());
        choice.unwrap_or(&content[self.first].name).clone()
    }

    /// The one item to make stacks of.
    #[inline]
    pub(crate) fn item(&self, content: &Content) -> Result<ItemId> {
        let Some(narrow) = &self.narrow else { return Ok(self.first) };
        let item = &content[self.first];
        match (&narrow.choice, narrow.durability, item.durability) {
            (Some(choice), ..) => Err(Error::invalid(format!(
                "{choice:?} is a choice of items, which only inputs and filters may be"
            ))),
            (_, Some(_), None) => Err(Error::invalid(format!("{} has no durability", item.name))),
            (_, Some(left), Some(full)) if left == 0 || left > full => Err(Error::invalid(
                format!("the durability of {} is from 1 to {full}, not {left}", item.name),
            )),
            _ => Ok(self.first),
        }
    }

    /// A stack as this describes it. It is in no ledger, has no age and is no container yet.
    #[inline]
    pub(crate) fn sample(&self, content: &Content) -> Result<Stack> {
        Ok(self.sample_of(content, self.item(content)?))
    }

    /// Such a stack of each of its items.
    pub(crate) fn samples(&self, content: &Content) -> impl Iterator<Item = Stack> {
        self.items().iter().map(|item| self.sample_of(content, *item))
    }

    #[inline]
    fn sample_of(&self, content: &Content, item: ItemId) -> Stack {
        let mut stack = Stack::plain(item, self.count);
        if let Some(narrow) = &self.narrow {
            stack.edit(|extra| {
                extra.durability =
                    narrow.durability.filter(|left| Some(*left) != content[item].durability);
                extra.data = narrow.data.clone().unwrap_or_default();
            });
        }
        stack
    }
}

/// Anything that says which items and how many: `"3 ore"`, an [`Amount`], an [`ItemId`],
/// a name or an id with a count such as `("ore", 3)`, or a [`Selection`].
pub trait Select {
    /// Looks its names up in `content`.
    ///
    /// # Errors
    /// `unknown_item`, or `invalid` for a malformed count.
    fn select(&self, content: &Content) -> Result<Selection>;
}

impl Select for str {
    fn select(&self, content: &Content) -> Result<Selection> {
        content.select_text(&fold(self), usize::MAX).map(|(_, selection)| selection)
    }
}

impl Select for String {
    fn select(&self, content: &Content) -> Result<Selection> {
        self.as_str().select(content)
    }
}

impl Select for Name {
    fn select(&self, content: &Content) -> Result<Selection> {
        self.as_str().select(content)
    }
}

impl Select for Amount {
    fn select(&self, content: &Content) -> Result<Selection> {
        content.select_amount(self, usize::MAX)
    }
}

impl Select for ItemId {
    #[inline]
    fn select(&self, content: &Content) -> Result<Selection> {
        (*self, 1).select(content)
    }
}

impl Select for (ItemId, u64) {
    #[inline]
    fn select(&self, content: &Content) -> Result<Selection> {
        content.item_at(self.0)?;
        Ok(Selection::of(self.0, checked_count(self.1)?))
    }
}

impl Select for (&str, u64) {
    fn select(&self, content: &Content) -> Result<Selection> {
        Amount::of(self.0).count(self.1).select(content)
    }
}

impl Select for Selection {
    #[inline]
    fn select(&self, content: &Content) -> Result<Selection> {
        content.item_at(*self.items().last().unwrap_or(&self.first))?;
        Ok(self.clone())
    }
}

impl<T: Select + ?Sized> Select for &T {
    #[inline]
    fn select(&self, content: &Content) -> Result<Selection> {
        (**self).select(content)
    }
}

#[inline]
fn checked_count(count: u64) -> Result<u64> {
    if count > limits::COUNT { Err(Error::limit("a count", limits::COUNT)) } else { Ok(count) }
}

impl Content {
    /// What an amount selects, with no time spent on a suggestion if it names nothing.
    pub(crate) fn known_selection(&self, amount: &Amount) -> Result<Selection> {
        self.select_amount(amount, 0)
    }

    /// A miss is compared with at most `patience` names for a suggestion.
    pub(super) fn select_amount(&self, amount: &Amount, patience: usize) -> Result<Selection> {
        let (counted, mut selection) = self.select_text(&amount.item, patience)?;
        if let Some(count) = amount.count {
            if counted {
                return Err(Error::invalid(format!(
                    "{:?} has a count, and so has `count`",
                    amount.item
                )));
            }
            selection.count = checked_count(count)?;
        }
        if amount.durability.is_some() || amount.data.is_some() {
            amount.data.iter().flat_map(Data::values).try_for_each(Value::check)?;
            selection.narrow = Some(Arc::new(Narrow {
                items: selection.items().to_vec(),
                choice: selection.narrow.and_then(|narrow| narrow.choice.clone()),
                durability: amount.durability,
                data: amount.data.clone(),
            }));
        }
        Ok(selection)
    }

    /// Also tells whether the folded `text` gave a count.
    fn select_text(&self, text: &str, patience: usize) -> Result<(bool, Selection)> {
        let (written, names) = Amount::split(text);
        let count = match written.map(|count| (count, count.parse::<u64>())) {
            None => 1,
            Some((_, Ok(count))) => checked_count(count)?,
            Some((count, _)) if count.bytes().all(|b| b.is_ascii_digit()) => {
                checked_count(u64::MAX)?
            }
            Some((count, _)) => {
                return Err(Error::invalid(format!(
                    "a count is a whole number in plain digits, not {count}"
                )));
            }
        };
        if !names.starts_with('#') && !names.contains('|') {
            let item = self.find_item(names, patience).map_err(|error| {
                let meant = Amount::respelt(text);
                match meant.filter(|meant| self.find_item(Amount::split(meant).1, 0).is_ok()) {
                    Some(meant) => Cause::Unknown {
                        kind: NameKind::Item,
                        name: names.into(),
                        nearest: Some(meant.into()),
                    }
                    .into(),
                    None => error,
                }
            })?;
            return Ok((written.is_some(), Selection::of(item, count)));
        }
        let mut items = Vec::new();
        for name in names.split('|').map(str::trim) {
            match name.strip_prefix('#').map(str::trim) {
                Some(tag) => items.extend(self.tags.get(tag).ok_or_else(|| {
                    Error::unknown(
                        NameKind::Tag,
                        tag,
                        self.tags.keys().map(Name::as_str).take(patience),
                    )
                })?),
                None => items.push(self.find_item(name, patience)?),
            }
        }
        items.order();
        items.dedup();
        let first = items[0];
        let narrow = Narrow { items, choice: Some(names.into()), durability: None, data: None };
        Ok((written.is_some(), Selection { count, first, narrow: Some(Arc::new(narrow)) }))
    }
}
