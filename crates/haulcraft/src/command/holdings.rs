//! The `expect` rows that count items: `container`, `ground` and `total`.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Findings, Number, Row};
use crate::base::{ContainerId, Data, Name, Ref, Result, SortedMap, Stack, Value};
use crate::content::def::{Amount, List};
use crate::content::{Checker, Content, Select, Selection};
use crate::economy::Economy;

/// Counts by item name.
pub(crate) fn summed(
    content: &Content,
    stacks: impl Iterator<Item = Stack>,
) -> SortedMap<Name, u64> {
    let mut sums = SortedMap::<_, u64>::new();
    for stack in stacks {
        let sum = sums.entry(content[stack.item].name().clone()).or_default();
        *sum = sum.saturating_add(stack.count);
    }
    sums
}

/// An amount whose count and durability may be ranges.
struct Expected {
    item: Name,
    count: Option<Number>,
    durability: Option<Number>,
    data: Option<Data>,
}

describe! {
    /// An amount whose count and durability may be ranges.
    Expected = String | ExpectedTable
}

described! {
    /// An expected amount that is written as a table.
    #[derive(Deserialize)]
    #[serde(remote = "Expected", deny_unknown_fields)]
    struct ExpectedTable {
        item: Name,
        count: Option<Number>,
        durability: Option<Number>,
        data: Option<Data>,
    }
}

impl<'de> Deserialize<'de> for Expected {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ExpectedVisitor)
    }
}

struct ExpectedVisitor;

impl<'de> Visitor<'de> for ExpectedVisitor {
    type Value = Expected;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an amount such as \"2 iron_ore\", or a table with `item`")
    }

    fn visit_str<E>(self, text: &str) -> Result<Expected, E> {
        Ok(Expected { item: text.into(), count: None, durability: None, data: None })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Expected, A::Error> {
        ExpectedTable::deserialize(MapAccessDeserializer::new(map))
    }
}

impl Expected {
    /// Without its ranges. The count is only there to be refused if the text has one too.
    fn amount(&self) -> Amount {
        Amount { count: self.count.map(|_| 1), data: self.data.clone(), ..Amount::of(&self.item) }
    }
}

fn check(cx: &mut Checker<'_>, key: &str, amounts: &[Expected]) {
    cx.entries(key, amounts, |cx, expected| cx.selection(&expected.amount()));
}

/// The expected amounts of one description, added up.
struct Line {
    selection: Selection,
    durability: Option<Number>,
    count: Number,
}

impl Line {
    fn all(content: &Content, amounts: &[Expected]) -> Result<Vec<Self>> {
        let mut lines = Vec::<Self>::new();
        for expected in amounts {
            let selection = expected.amount().select(content)?;
            let count = expected.count.unwrap_or(selection.count.into());
            let (selection, durability) = (selection.with_count(0), expected.durability);
            match lines.iter_mut().find(|l| l.selection == selection && l.durability == durability)
            {
                Some(line) => line.count = line.count.plus(count),
                None => lines.push(Self { selection, durability, count }),
            }
        }
        Ok(lines)
    }

    fn matches(&self, content: &Content, stack: &Stack) -> bool {
        let worn_to = |n: Number| content.durability(stack).is_some_and(|d| n.admits(d.into()));
        self.selection.matches(content, stack) && self.durability.is_none_or(worn_to)
    }

    fn is_met_by(&self, content: &Content, stacks: &[Stack]) -> bool {
        let matching = stacks.iter().filter(|stack| self.matches(content, stack));
        self.count.admits(matching.map(|stack| stack.count).fold(0, u64::saturating_add) as f64)
    }

    fn text(&self, content: &Content) -> String {
        let name = self.selection.label(content);
        format!("{} {}", self.count, described(&name, self.durability, self.selection.data()))
    }
}

fn described(item: &str, durability: Option<impl fmt::Display>, data: Option<&Data>) -> String {
    let durability = durability.map_or(String::new(), |left| format!(" (durability {left})"));
    let data = data.map_or(String::new(), |data| format!(" {}", Value::Map(data.clone())));
    format!("{item}{durability}{data}")
}

fn listed(texts: impl Iterator<Item = String>) -> String {
    const MOST: usize = 30;
    let texts = Vec::from_iter(texts);
    match texts.len() {
        0 => "nothing".into(),
        1..=MOST => texts.join(", "),
        count => format!("{} and {} more", texts[..MOST].join(", "), count - MOST),
    }
}

fn differ(key: &str, content: &Content, lines: &[Line], stacks: &[Stack], findings: &mut Findings) {
    let mut found = SortedMap::<_, u64>::new();
    for stack in stacks {
        let data = Some(stack.data()).filter(|data| !data.is_empty());
        let text = described(content[stack.item].name(), content.durability(stack), data);
        let sum = found.entry(text).or_default();
        *sum = sum.saturating_add(stack.count);
    }
    let found = listed(found.iter().map(|(text, count)| format!("{count} {text}")));
    findings.differs(key, listed(lines.iter().map(|line| line.text(content))), found);
}

/// Compares `amounts` with the whole of `stacks`: what they do not list must not be there.
fn compare_all(
    key: &str,
    content: &Content,
    amounts: &[Expected],
    stacks: &[Stack],
    findings: &mut Findings,
) -> Result<()> {
    let lines = Line::all(content, amounts)?;
    let is_listed = |stack| lines.iter().any(|line| line.matches(content, stack));
    if !(lines.iter().all(|line| line.is_met_by(content, stacks)) && stacks.iter().all(is_listed)) {
        differ(key, content, &lines, stacks, findings);
    }
    Ok(())
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ExpectContainer {
        container: Ref<ContainerId>,
        holds: Option<List<Expected>>,
        stacks: Option<Number>,
        slots: Option<Number>,
        weight: Option<Number>,
    }
}

impl Row for ExpectContainer {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        let container = economy.container(economy.resolve(&self.container)?)?;
        let stacks = Vec::from_iter(container.stacks().map(|(_, stack)| stack));
        if let Some(holds) = &self.holds {
            compare_all(&container.reference(), economy.content(), holds, &stacks, findings)?;
        }
        findings.count("stacks", &self.stacks, stacks.len() as u64);
        findings.number("slots", &self.slots, container.slots());
        findings.number("weight", &self.weight, container.weight());
        Ok(())
    }

    fn check(&self, cx: &mut Checker<'_>) {
        check(cx, "holds", self.holds.as_deref().unwrap_or_default());
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ExpectGround {
        ground: List<Expected>,
        stacks: Option<Number>,
    }
}

impl Row for ExpectGround {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        let stacks = Vec::from_iter(economy.ground().map(|ground| ground.stack().clone()));
        compare_all("ground", economy.content(), &self.ground, &stacks, findings)?;
        findings.count("stacks", &self.stacks, stacks.len() as u64);
        Ok(())
    }

    fn check(&self, cx: &mut Checker<'_>) {
        check(cx, "ground", &self.ground);
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ExpectTotal {
        total: List<Expected>,
    }
}

impl Row for ExpectTotal {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        let content = economy.content();
        let lines = Line::all(content, &self.total)?;
        let held = economy.containers().flat_map(|container| container.stacks());
        let loose = economy.ground().map(|ground| ground.stack()).chain(economy.crafting.escrow());
        let mut stacks = Vec::from_iter(held.map(|(_, stack)| stack).chain(loose.cloned()));
        stacks.retain(|stack| lines.iter().any(|line| line.selection.includes(stack.item)));
        if !lines.iter().all(|line| line.is_met_by(content, &stacks)) {
            differ("total", content, &lines, &stacks, findings);
        }
        Ok(())
    }

    fn check(&self, cx: &mut Checker<'_>) {
        check(cx, "total", &self.total);
    }
}
