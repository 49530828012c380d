use std::sync::Arc;

use super::Checker;
use super::def::{Overlay, Recharge, Robot, RobotKindDef, listed};
use crate::base::{Data, Fixed, ItemId, Name, NameKind, Order, Ticks, UNIT, limits};

/// A robot's validated kind, with its overrides. Fuel is in millionths of a tick of work.
#[derive(Clone, Debug)]
pub(crate) struct RobotSpec {
    /// Its kind and overrides as given, which is what a save keeps.
    pub source: Robot,
    /// Whether the content lacks its kind.
    pub inert: bool,
    pub slots: u32,
    pub radius: u32,
    pub pickup: Ticks,
    pub store: Ticks,
    pub tank: Option<u64>,
    /// Fullest first. The last begins at 0.
    pub sections: Vec<Section>,
    pub recharge: Option<RechargeSpec>,
    pub item: Option<ItemId>,
    pub repair_with: Option<ItemId>,
    pub patience: Ticks,
    pub navigation: Navigation,
    pub team: Option<Name>,
    pub tags: Vec<Name>,
    pub props: Data,
    /// Station tags.
    pub works: Vec<Name>,
    pub work_speed: Fixed,
    pub mixed: bool,
    pub max_weight: Option<Fixed>,
    pub shortest_trip: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Section {
    /// The least fuel at which it is in force.
    pub from: u64,
    pub speed: Fixed,
    pub mass: Fixed,
    pub look: Arc<str>,
    pub voice: Arc<str>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RechargeSpec {
    pub below: u64,
    pub until: u64,
    /// Fuel gained each tick.
    pub rate: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Navigation {
    Grid,
    Straight,
    Host,
    Installed(Name),
}

impl Navigation {
    pub fn name(&self) -> Name {
        match self {
            Self::Grid => "grid".into(),
            Self::Straight => "straight".into(),
            Self::Host => "host".into(),
            Self::Installed(name) => name.clone(),
        }
    }
}

impl RobotSpec {
    /// Leaves out whatever is wrong, so that a save can still use the result.
    pub fn compile(cx: &mut Checker<'_>, own: &Robot) -> Self {
        let kinds = &cx.content.def.robot_kinds;
        let kind = cx.field("kind", &own.kind, |cx, kind| cx.named(NameKind::Kind, kinds, kind));
        cx.point("at", own.at);
        let source = own.template(cx.content);
        if source.fuel.is_none() {
            cx.number("fuel", own.fuel);
        }
        let def = kind.cloned().unwrap_or_default().overlay(source.overrides());
        Self { source, inert: own.kind.is_some() && kind.is_none(), ..Self::of_kind(cx, &def) }
    }

    pub(super) fn of_kind(cx: &mut Checker<'_>, def: &RobotKindDef) -> Self {
        let rate = u64::from(cx.content.ticks_per_second);
        let tank = cx.positive("fuel", def.fuel).map(|seconds| seconds.magnitude() * rate);
        let item = cx.field("item", &def.item, Checker::item);
        Self {
            source: Robot::new(),
            inert: false,
            slots: cx.whole("slots", def.slots, 1, limits::SLOTS).unwrap_or(1),
            radius: cx.length("radius", def.radius).unwrap_or(15 * UNIT as u32),
            pickup: cx.ticks("pickup_seconds", def.pickup_seconds).unwrap_or(0),
            store: cx.ticks("store_seconds", def.store_seconds).unwrap_or(0),
            tank,
            // An endless tank is always full: it reads as 1 of 1.
            sections: sections(cx, def, tank.unwrap_or(1)),
            recharge: cx.field("recharge", &def.recharge, |cx, recharge| {
                cx.require(def.fuel.is_some(), "`recharge` needs a kind with `fuel`");
                RechargeSpec::compile(cx, recharge, tank?)
            }),
            item,
            repair_with: cx.field("repair_with", &def.repair_with, Checker::item),
            patience: cx.ticks("patience", def.patience).unwrap_or(30 * rate),
            navigation: match def.navigation.as_deref() {
                None | Some("grid") => Navigation::Grid,
                Some("straight") => Navigation::Straight,
                Some("host") => Navigation::Host,
                Some(name) => Navigation::Installed(name.into()),
            },
            team: def.team.clone(),
            tags: listed(&def.tags).to_vec(),
            props: cx.data("props", &def.props),
            works: listed(&def.works).to_vec(),
            work_speed: cx.positive("work_speed", def.work_speed).unwrap_or(Fixed::ONE),
            mixed: def.mixed.unwrap_or(false),
            max_weight: cx.number("max_weight", def.max_weight),
            shortest_trip: def.shortest_trip.unwrap_or(false),
        }
    }

    /// The fuel of a full tank.
    pub fn full(&self) -> u64 {
        self.tank.unwrap_or(1)
    }

    /// The place in `sections` of the one in force.
    pub fn section_at(&self, fuel: u64) -> usize {
        self.sections.iter().position(|section| section.from <= fuel).unwrap_or(0)
    }
}

fn sections(cx: &mut Checker<'_>, def: &RobotKindDef, tank: u64) -> Vec<Section> {
    let speed = cx.positive("speed", def.speed).unwrap_or(Fixed::from(5));
    let mut sections = cx.list("sections", &def.sections, |cx, section| {
        let from = cx.fraction("from", section.from).unwrap_or_default();
        let section = Section {
            from: from.of(tank),
            speed: cx.positive("speed", section.speed).unwrap_or(speed),
            mass: cx.number("mass", section.mass).unwrap_or_default(),
            look: section.look.as_deref().unwrap_or("").into(),
            voice: section.voice.as_deref().unwrap_or("").into(),
        };
        Some((from, section))
    });
    sections.order_by_key(|(from, _)| std::cmp::Reverse(*from));
    let distinct = sections.windows(2).all(|pair| pair[0].0 != pair[1].0);
    cx.at("sections", |cx| cx.require(distinct, "two sections have the same `from`"));
    let mut sections: Vec<_> = sections.into_iter().map(|(_, section)| section).collect();
    if sections.last().is_none_or(|lowest| lowest.from > 0) {
        sections.push(Section {
            from: 0,
            speed,
            mass: Fixed::ZERO,
            look: "".into(),
            voice: "".into(),
        });
    }
    sections
}

impl RechargeSpec {
    fn compile(cx: &mut Checker<'_>, def: &Recharge, tank: u64) -> Option<Self> {
        cx.require(
            def.below.is_some() && def.rate.is_some(),
            "`recharge` needs `below` and `rate`",
        );
        let below = cx.fraction("below", def.below);
        let until = cx.fraction("until", def.until).unwrap_or(Fixed::ONE);
        let rate = cx.positive("rate", def.rate)?.magnitude();
        cx.require(below? <= until, "`until` may not be less than `below`")?;
        Some(Self { below: below?.of(tank), until: until.of(tank), rate })
    }
}
