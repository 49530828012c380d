//! What one of each item costs in steady production.

use std::collections::BTreeMap;

use serde::Serialize;

use super::process::Processes;
use super::program::{Mix, Program, fee_in_raw};
use super::sources::Sources;
use super::{Balancer, tidy};
use crate::base::{Name, Order, Result};
use crate::content::{Item, Problem};
use crate::planner::lint::{list, warning};
use crate::planner::render::cell;

/// A row for every item. It serialises as `haulcraft costs --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Costs {
    /// By item.
    pub items: BTreeMap<Name, ItemCost>,
}

/// One unit of an item in steady production. It pays in full for the crafts that make it, whatever
/// else they give.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct ItemCost {
    /// The raw items that it takes. A raw item takes itself.
    pub raw: BTreeMap<Name, f64>,
    /// The time of all the benches on its way, at their kinds' speeds.
    pub seconds: f64,
    /// The highest level on its way.
    pub level: u32,
    /// The recipes on its way.
    pub recipes: Vec<Name>,
    /// The kinds of bench that those are made at.
    pub kinds: Vec<Name>,
    /// The prices of its raw items and its recipes. If a raw item has none, it is the cheapest way
    /// from goods that have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// Its `value` less that cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profit: Option<f64>,
}

impl Balancer<'_> {
    /// Finds each item's cost, by the mix that [`rates`](Self::rates) would choose for it alone.
    ///
    /// # Errors
    /// As for `rates`.
    pub fn costs(&self) -> Result<Costs> {
        self.costs_with_progress(|_| {})
    }

    /// As [`costs`](Self::costs), and tells `progress` how many items are done. Thousands of recipes
    /// that feed one another take tens of seconds.
    ///
    /// # Errors
    /// As for `rates`.
    pub fn costs_with_progress(&self, mut progress: impl FnMut(usize)) -> Result<Costs> {
        self.all_costs(&mut progress)
    }

    fn all_costs(&self, progress: &mut dyn FnMut(usize)) -> Result<Costs> {
        self.check()?;
        let (items, processes) = (self.content.items(), Processes::new(self));
        let sources = Sources::gathered(self, &processes);
        let mut whole = Program::new(&processes, &sources, 0..items.len(), fee_in_raw);
        let mut market = Market::new(self, &processes);
        let mut rows = BTreeMap::new();
        for (account, item) in items.iter().enumerate() {
            // A small program is soonest solved afresh, and a large one from earlier answers.
            let program = if Program::is_small(&processes, &sources, account) {
                &mut Program::new(&processes, &sources, [account], fee_in_raw)
            } else {
                &mut whole
            };
            let mix = program.solve(&[(account, 1.0)])?;
            let mut row = self.row(&processes, &mix);
            if row.cost.is_none() {
                row.cost = market.cheapest(item)?.and_then(|bought| bought.cost);
            }
            row.profit = self.profit(item, &row);
            rows.insert(item.name.clone(), row);
            progress(rows.len());
        }
        Ok(Costs { items: rows })
    }

    /// A warning for each item that can be bought, or made from bought goods, for less than its
    /// `value`. The largest profit comes first.
    ///
    /// # Errors
    /// As for [`rates`](Self::rates).
    pub fn profits(&self) -> Result<Vec<Problem>> {
        self.check()?;
        let sold =
            Vec::from_iter(self.content.items().iter().filter(|it| self.value(it).is_some()));
        if sold.is_empty() {
            return Ok(Vec::new());
        }
        let processes = Processes::new(self);
        let mut market = Market::new(self, &processes);
        let mut found = Vec::new();
        for item in sold {
            let Some(row) = market.cheapest(item)? else { continue };
            let Some(profit) = self.profit(item, &row).filter(|it| *it > 1e-6) else { continue };
            let how = match &row.recipes[..] {
                [] => "is bought".into(),
                all => format!("is made from bought goods by {}", list(&Vec::from_iter(all))),
            };
            let [cost, gain] =
                [row.cost.unwrap_or_default(), profit].map(|it| (it * 1e6).round() / 1e6);
            let message =
                format!("{:?} {how} for {cost}, and sells at a profit of {gain}", item.title());
            found.push((profit, warning("items", &item.name, message)));
        }
        found.order_by(|a, b| b.0.total_cmp(&a.0));
        Ok(found.into_iter().map(|(_, problem)| problem).collect())
    }

    pub(super) fn price(&self, item: &Item) -> Option<f64> {
        if self.free.contains(&item.id) {
            return Some(0.0);
        }
        self.content.def.items.get(&item.name)?.price
    }

    fn value(&self, item: &Item) -> Option<f64> {
        self.content.def.items.get(&item.name)?.value
    }

    fn profit(&self, item: &Item, row: &ItemCost) -> Option<f64> {
        Some(tidy(self.value(item)? - row.cost?))
    }

    fn row(&self, processes: &Processes<'_>, mix: &Mix) -> ItemCost {
        let mut row = ItemCost { cost: Some(0.0), ..ItemCost::default() };
        for &(item, count) in &mix.gathered {
            let item = &self.content.items()[item];
            row.raw.insert(item.name.clone(), tidy(count));
            row.cost = row.cost.zip(self.price(item)).map(|(sum, price)| sum + price * count);
        }
        for &(index, times) in &mix.crafts {
            let process = &processes.all[index];
            let Some(recipe) = process.recipe else { continue };
            row.seconds += times * process.seconds();
            row.level = row.level.max(recipe.level);
            row.recipes.push(recipe.name.clone());
            row.kinds.extend(process.kind.map(|(name, _)| name.clone()));
            row.cost = row.cost.map(|sum| sum + times * process.money);
        }
        row.recipes.order();
        row.kinds.order();
        row.kinds.dedup();
        ItemCost { seconds: tidy(row.seconds), cost: row.cost.map(tidy), ..row }
    }
}

/// The cheapest ways in money.
struct Market<'a> {
    question: &'a Balancer<'a>,
    processes: &'a Processes<'a>,
    sources: Sources,
    program: Program,
}

impl<'a> Market<'a> {
    fn new(question: &'a Balancer<'a>, processes: &'a Processes<'a>) -> Self {
        let sources = Sources::bought(question, processes);
        let offered = (0..question.content.items().len()).filter(|item| sources.has[*item]);
        // A tiny cost on every craft keeps those that change nothing out of the answer.
        let program = Program::new(processes, &sources, offered, |process| process.money + 1e-6);
        Self { question, processes, sources, program }
    }

    fn cheapest(&mut self, item: &Item) -> Result<Option<ItemCost>> {
        if !self.sources.has[item.id.index()] {
            return Ok(None);
        }
        let mix = self.program.solve(&[(item.id.index(), 1.0)])?;
        Ok(Some(self.question.row(self.processes, &mix)))
    }
}

impl Costs {
    /// A table with the columns `item,seconds,level,cost,profit`, and one for each raw item.
    pub fn to_csv(&self) -> String {
        let mut raw = Vec::from_iter(self.items.values().flat_map(|row| row.raw.keys()));
        raw.order();
        raw.dedup();
        let shown = |number: Option<f64>| number.map_or(",".into(), |it| format!(",{it}"));
        let mut csv = String::from("item,seconds,level,cost,profit");
        csv.extend(raw.iter().map(|item| format!(",{}", cell(&format!("raw: {item}")))));
        for (item, row) in &self.items {
            csv += &format!("\n{},{},{}", cell(item), row.seconds, row.level);
            csv.extend([row.cost, row.profit].map(shown));
            csv.extend(raw.iter().map(|item| shown(row.raw.get(*item).copied())));
        }
        csv + "\n"
    }
}
