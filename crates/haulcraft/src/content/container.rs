use super::def::{Amount, Container, Role, listed};
use super::{Checker, Content, Selection};
use crate::base::{Fixed, Name, NameKind, SortedMap, Stack, limits};

/// A container's validated rules, shared by all that are alike.
#[derive(Clone, Debug)]
pub(crate) struct ContainerSpec {
    /// Its kind and overrides as given, which is what a save keeps.
    pub source: Container,
    /// The item that these are the rules of, unless they were changed.
    pub item: Option<Name>,
    /// Whether only its slots and its weight decide what enters.
    pub ordinary: bool,
    pub slots: u32,
    pub grid: Option<[u32; 2]>,
    pub equip: Vec<Name>,
    /// In millionths.
    pub max_weight: u64,
    pub accepts: Option<Vec<Selection>>,
    pub slot_accepts: SortedMap<u32, Vec<Selection>>,
    pub limits: Vec<Selection>,
    pub rules: Vec<Name>,
    pub spoil_rate: Fixed,
    pub role: Role,
    pub wants: Vec<Selection>,
    /// The wants that name what the content lacks, as written.
    pub lost_wants: Vec<Name>,
    pub priority: i32,
    /// Only `storage` has one.
    pub rank: Option<i16>,
    /// Under 1, or absent.
    pub refill_below: Option<Fixed>,
}

/// The `max_weight` of a container that states none, in millionths.
pub(crate) const HEAVIEST: u64 = limits::WEIGHT as u64 * Fixed::SCALE;

impl Content {
    /// `def` on top of its kind.
    pub(crate) fn container_def(&self, def: &Container) -> Container {
        let kind = def.kind.as_ref().and_then(|kind| self.def.container_kinds.get(kind));
        kind.cloned().unwrap_or_default().merged(def.clone())
    }
}

impl ContainerSpec {
    /// Leaves out whatever is wrong, so that a save can still use the result.
    pub fn compile(cx: &mut Checker<'_>, own: &Container) -> Self {
        let kinds = &cx.content.def.container_kinds;
        cx.field("kind", &own.kind, |cx, kind| cx.named(NameKind::Kind, kinds, kind));
        let def = cx.content.container_def(own);
        let layouts = [def.slots.is_some(), def.grid.is_some(), def.equip.is_some()];
        let one_layout = layouts.into_iter().filter(|given| *given).count() <= 1;
        cx.require(one_layout, "give only one of `slots`, `grid` and `equip`");
        cx.point("at", def.at);
        cx.list("unset", &own.unset, |cx, key| {
            let known = Container::RULES;
            let why = format!("`unset` takes {}, not {key:?}", known.join(", "));
            cx.require(known.contains(&key.as_str()), &why)
        });
        cx.list("holds", &def.holds, Checker::goods);

        let grid = cx.field("grid", &def.grid, |cx, sides| {
            let in_range = sides.iter().all(|side| (1..=limits::GRID_SIDE).contains(side));
            cx.require(in_range, &format!("a grid's sides are from 1 to {}", limits::GRID_SIDE))?;
            Some(*sides)
        });
        let equip = if grid.is_some() { Vec::new() } else { listed(&def.equip).to_vec() };
        let slots = match grid {
            Some([width, height]) => width * height,
            None if def.equip.is_some() => equip.len() as u32,
            None => cx.whole("slots", def.slots, 0, limits::SLOTS).unwrap_or(20),
        };
        let special = def.equip.is_some() || def.slot_accepts.is_some();
        let most = if special { limits::SPECIAL_SLOTS } else { limits::SLOTS };
        cx.whole("slots", Some(slots), 0, most);
        let mut lost_wants = Vec::new();
        Self {
            source: own.template(),
            item: None,
            ordinary: !special
                && grid.is_none()
                && def.accepts.is_none()
                && def.limits.is_none()
                && def.rules.is_none(),
            slots: slots.min(most),
            grid,
            equip,
            max_weight: cx.number("max_weight", def.max_weight).map_or(HEAVIEST, Fixed::magnitude),
            accepts: def
                .accepts
                .is_some()
                .then(|| cx.list("accepts", &def.accepts, Checker::selection)),
            slot_accepts: slot_filters(cx, &def),
            limits: cx.list("limits", &def.limits, Checker::selection),
            rules: listed(&def.rules).to_vec(),
            spoil_rate: cx.number("spoil_rate", def.spoil_rate).unwrap_or(Fixed::ONE),
            role: def.role.unwrap_or_default(),
            wants: cx.list("wants", &def.wants, |cx, want| {
                let found = cx.selection(want);
                if found.is_none() {
                    lost_wants.push(Amount::split(&want.item).1.into());
                }
                found
            }),
            lost_wants,
            priority: def.priority.unwrap_or(0),
            rank: rank(cx, &def),
            refill_below: cx
                .fraction("refill_below", def.refill_below)
                .filter(|fraction| *fraction < Fixed::ONE),
        }
    }

    /// Whether every slot takes the same things, so that room is plain arithmetic.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.grid.is_none() && self.equip.is_empty() && self.slot_accepts.is_empty()
    }

    /// Whether any stack enters that finds a slot.
    pub fn counts_only_slots(&self) -> bool {
        self.ordinary && self.max_weight == HEAVIEST
    }

    /// Whether the filters let `stack` into some slot.
    #[inline]
    pub fn accepts(&self, content: &Content, stack: &Stack) -> bool {
        self.accepts.as_ref().is_none_or(|filter| passes(content, filter, stack))
            && (self.is_uniform()
                || (0..self.slots).any(|slot| self.slot_accepts(content, slot, stack)))
    }

    /// Whether that slot's own filter lets `stack` in.
    pub fn slot_accepts(&self, content: &Content, slot: u32, stack: &Stack) -> bool {
        self.equip
            .get(slot as usize)
            .is_none_or(|name| content[stack.item].equip.as_ref() == Some(name))
            && self.slot_accepts.get(&slot).is_none_or(|filter| passes(content, filter, stack))
    }
}

fn rank(cx: &mut Checker<'_>, def: &Container) -> Option<i16> {
    let rank = cx.field("rank", &def.rank, |cx, rank| {
        let (rank, most) = (i16::try_from(*rank).ok(), limits::RANK);
        let is_in_range = rank.is_some_and(|rank| (-most..=most).contains(&rank));
        cx.require(is_in_range, &format!("`rank` is from -{most} to {most}")).and(rank)
    });
    if def.role == Some(Role::Storage) { rank } else { None }
}

fn passes(content: &Content, filter: &[Selection], stack: &Stack) -> bool {
    filter.iter().any(|selection| selection.matches(content, stack))
}

fn slot_filters(cx: &mut Checker<'_>, def: &Container) -> SortedMap<u32, Vec<Selection>> {
    let Some(filters) = &def.slot_accepts else { return SortedMap::new() };
    cx.at("slot_accepts", |cx| {
        let each = filters.0.iter().filter_map(|(key, filter)| {
            let slot = key.parse::<u32>().ok();
            cx.at(key, |cx| {
                cx.require(slot.is_some(), "the keys of `slot_accepts` are slot numbers")
            });
            Some((slot?, cx.entries(key, filter, Checker::selection)))
        });
        each.collect()
    })
}
