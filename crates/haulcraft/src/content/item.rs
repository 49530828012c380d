use std::num::NonZeroU32;
use std::sync::Arc;

use super::def::{Amount, ItemDef, listed};
use super::shape::{self, Shape};
use super::{Checker, ContainerSpec};
use crate::base::{Data, Fixed, ItemId, Name, NameKind, Order, Ticks};

/// A validated item.
#[derive(Clone, Debug)]
pub struct Item {
    pub(crate) id: ItemId,
    pub(crate) name: Name,
    pub(crate) title: Option<String>,
    pub(crate) stack: u32,
    pub(crate) weight: Fixed,
    pub(crate) tags: Vec<Name>,
    pub(crate) durability: Option<u32>,
    /// By quarter turns. Absent for a single cell.
    pub(crate) shapes: Option<Box<[Shape; 4]>>,
    pub(crate) equip: Option<Name>,
    pub(crate) remainder: Option<ItemId>,
    pub(crate) on_pickup: Option<Name>,
    pub(crate) on_use: Option<Name>,
    pub(crate) on_equip: Option<Name>,
    /// Its life, at least a tick, and what it turns into.
    pub(crate) spoils: Option<(Ticks, Option<ItemId>)>,
    pub(crate) container: Option<Arc<ContainerSpec>>,
    pub(crate) fuel: Option<Ticks>,
    pub(crate) raw: bool,
    pub(crate) price: Option<Fixed>,
    pub(crate) value: Option<Fixed>,
    pub(crate) props: Data,
    pub(crate) no_haul: bool,
    pub(crate) placeholder: bool,
}

/// All that matters about moving an item that neither spoils nor holds others. A table of these
/// stays in the processor's cache, which one of whole items does not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlainItem {
    pub id: ItemId,
    pub stack: NonZeroU32,
    /// In millionths.
    pub weight: u64,
}

impl Item {
    pub(super) fn plain(&self) -> Option<PlainItem> {
        let (stack, weight) = (NonZeroU32::new(self.stack)?, self.weight.magnitude());
        (self.container.is_none() && self.spoils.is_none()).then_some(PlainItem {
            id: self.id,
            stack,
            weight,
        })
    }

    /// All that amounts need in order to be looked up; `compile` does the rest.
    pub(super) fn outline(id: ItemId, name: &Name, def: &ItemDef) -> Self {
        let mut tags: Vec<Name> =
            listed(&def.tags).iter().map(|tag| tag.trim_start_matches('#').into()).collect();
        tags.order();
        tags.dedup();
        let single = def.durability.is_some() || def.container.is_some();
        Self {
            id,
            name: name.clone(),
            title: def.name.clone(),
            stack: def.stack.unwrap_or(if single { 1 } else { 99 }),
            weight: Fixed::ZERO,
            no_haul: tags.iter().any(|tag| *tag == "no_haul"),
            tags,
            durability: def.durability,
            shapes: None,
            equip: def.equip.clone(),
            remainder: None,
            on_pickup: def.on_pickup.clone(),
            on_use: def.on_use.clone(),
            on_equip: def.on_equip.clone(),
            spoils: None,
            container: None,
            fuel: None,
            raw: def.raw.unwrap_or(false),
            price: None,
            value: None,
            props: Data::new(),
            placeholder: false,
        }
    }

    /// Stands in for an item that the content lacks.
    pub(super) fn placeholder(id: ItemId, name: &Name) -> Self {
        let outline = Self::outline(id, name, &ItemDef::new().stack(u32::MAX));
        Self { placeholder: true, no_haul: true, ..outline }
    }

    pub(super) fn compile(mut self, cx: &mut Checker<'_>, def: &ItemDef) -> Self {
        let plain = !self.name.contains('|')
            && !self.name.starts_with('#')
            && Amount::split(&self.name).0.is_none();
        cx.require(
            plain,
            "an item's name may not hold `|`, or start with `#` or a number and a space",
        );
        cx.whole("stack", def.stack, 1, u32::MAX);
        cx.whole("durability", def.durability, 1, u32::MAX);
        if def.container.is_some() && self.stack > 1 {
            cx.at("stack", |cx| cx.error("an item that is a container does not stack"));
        }
        let effects = &cx.content.def.effects;
        cx.field("on_pickup", &def.on_pickup, |cx, name| cx.named(NameKind::Effect, effects, name));
        cx.field("on_use", &def.on_use, |cx, name| cx.named(NameKind::Effect, effects, name));
        cx.field("on_equip", &def.on_equip, |cx, name| {
            if def.equip.is_none() {
                cx.warn("`on_equip` has no effect without `equip`, the slot that it is worn in");
            }
            cx.named(NameKind::Effect, effects, name)
        });
        self.weight = cx.number("weight", def.weight).unwrap_or_default();
        self.shapes =
            cx.field("size", &def.size, shape::cells).map(|cells| Box::new(Shape::turns(cells)));
        self.remainder = cx.field("remainder", &def.remainder, Checker::item);
        // Whether an item burns must not depend on the tick rate.
        let burns = def.fuel.is_some_and(|seconds| seconds > 0.0);
        self.fuel = match cx.ticks("fuel", def.fuel) {
            Some(ticks) if burns => Some(ticks.max(1)),
            _ => None,
        };
        self.price = cx.number("price", def.price);
        self.value = cx.number("value", def.value);
        self.props = cx.data("props", &def.props);
        self.spoils = cx.field("spoils", &def.spoils, |cx, spoils| {
            cx.require(spoils.seconds.is_some(), "`spoils` needs `seconds`");
            let into = cx.field("into", &spoils.into, Checker::item);
            Some((cx.content.ticks_of(cx.positive("seconds", spoils.seconds)?).max(1), into))
        });
        self.container = cx.field("container", &def.container, |cx, container| {
            let empty = listed(&cx.content.container_def(container).holds).is_empty();
            cx.at("holds", |cx| cx.require(empty, "an item that is a container starts empty"));
            let item = Some(self.name.clone());
            Some(Arc::new(ContainerSpec { item, ..ContainerSpec::compile(cx, container) }))
        });
        self
    }

    /// Its id in this content.
    pub fn id(&self) -> ItemId {
        self.id
    }

    /// Its key.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// What a player is shown.
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.name)
    }

    /// The most in one slot.
    pub fn max_stack(&self) -> u32 {
        self.stack
    }

    /// The weight of one.
    pub fn weight(&self) -> Fixed {
        self.weight
    }

    /// Its tags, sorted.
    pub fn tags(&self) -> &[Name] {
        &self.tags
    }

    /// Whether it carries the tag.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| *own == tag)
    }

    /// The durability of a new one.
    pub fn durability(&self) -> Option<u32> {
        self.durability
    }

    /// The columns and rows that it covers after that many quarter turns clockwise, in reading
    /// order.
    pub fn cells(&self, turns: u8) -> &[[u32; 2]] {
        self.shapes.as_ref().map_or(&[[0, 0]], |shapes| &shapes[usize::from(turns % 4)].cells)
    }

    /// The equipment slot that it fits.
    pub fn equip(&self) -> Option<&Name> {
        self.equip.as_ref()
    }

    /// What crafting with it leaves behind.
    pub fn remainder(&self) -> Option<ItemId> {
        self.remainder
    }

    /// The effect of using it.
    pub fn on_use(&self) -> Option<&Name> {
        self.on_use.as_ref()
    }

    /// The effect that lasts while it is worn.
    pub fn on_equip(&self) -> Option<&Name> {
        self.on_equip.as_ref()
    }

    /// The effect that picking it up has, in place of storing it.
    pub fn on_pickup(&self) -> Option<&Name> {
        self.on_pickup.as_ref()
    }

    /// The ticks for which one burns in a bench, if it is fuel.
    pub fn fuel(&self) -> Option<Ticks> {
        self.fuel
    }

    /// The ticks that a fresh one lasts, if it is perishable.
    pub fn spoils_after(&self) -> Option<Ticks> {
        self.spoils.map(|(life, _)| life)
    }

    /// What it turns into when it spoils.
    pub fn spoils_into(&self) -> Option<ItemId> {
        self.spoils?.1
    }

    /// Whether it is a container.
    pub fn is_container(&self) -> bool {
        self.container.is_some()
    }

    /// What one costs to buy.
    pub fn price(&self) -> Option<Fixed> {
        self.price
    }

    /// What one sells for.
    pub fn value(&self) -> Option<Fixed> {
        self.value
    }

    /// The host's free data.
    pub fn props(&self) -> &Data {
        &self.props
    }

    /// Whether it only stands in for an item that a save holds and the content lacks.
    pub fn is_placeholder(&self) -> bool {
        self.placeholder
    }
}
