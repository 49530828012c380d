//! A scenario that proves some rates by running them.
//!
//! All benches share one container. Most keep a small stock of their product, and so work only as
//! fast as it is used. That cannot steer a recipe whose product is a goal, is left over, or comes
//! mostly from another recipe, so those benches are *paced*: slowed to just their share.

use std::collections::BTreeMap;

use super::{Rates, RecipeRate};
use crate::base::{Error, Name, Result, limits};
use crate::content::Recipe;
use crate::planner::writing::{bench_keys, object_name, quoted, waiver};

const STORE: &str = "line stock";
/// The share of each goal that the script expects.
const EXPECTED: f64 = 0.98;
/// The run is at least this many seconds, and this many crafts of each bench that makes a goal.
const SECONDS: f64 = 300.0;
const ROUNDS: f64 = 60.0;
/// A goal that comes by chance lengthens the run, up to about this many crafts in all.
const CRAFTS: f64 = 200_000.0;

/// The benches of one recipe.
struct Line<'a> {
    recipe: &'a Recipe,
    rate: &'a RecipeRate,
    product: &'a Name,
    count: f64,
    /// The ticks that a bench may take for one craft.
    allowance: f64,
    is_paced: bool,
}

impl Line<'_> {
    /// The ticks that a paced bench takes.
    fn pace(&self) -> f64 {
        (self.allowance + 1e-6).floor().max(1.0)
    }

    fn name(&self) -> String {
        object_name(&format!("{} line", self.recipe.name))
    }
}

impl Rates {
    /// A world with these benches, rounded up, and a script that expects 98% of each goal's rate,
    /// as TOML. Put an `include` of the content before it.
    ///
    /// # Errors
    /// `invalid` if nothing is crafted; `limit_exceeded` if it takes too many benches or slots.
    pub fn to_world(&self) -> Result<String> {
        let lines = self.recipes.iter().map(|(name, rate)| self.line(name, rate));
        let lines = lines.collect::<Result<Vec<_>>>()?;
        if lines.is_empty() {
            return Err(Error::invalid("there is no world to write: every goal is a raw item"));
        }
        if lines.iter().map(|line| line.count).sum::<f64>() > f64::from(limits::COUNTED_BENCHES) {
            return Err(Error::limit("the benches of a world", limits::COUNTED_BENCHES.into()));
        }
        let (stock, seconds) = (self.stock(&lines), self.duration(&lines));
        let mut text = self.store(&lines, &stock, seconds)?;
        text.extend(lines.iter().enumerate().map(|(place, line)| self.bench(line, place)));
        Ok(text + &self.script(&lines, &stock, seconds))
    }

    fn ticks_per_period(&self) -> f64 {
        self.period * f64::from(self.content.ticks_per_second())
    }

    fn line<'a>(&'a self, name: &Name, rate: &'a RecipeRate) -> Result<Line<'a>> {
        let recipe = self.content.recipe(name)?;
        let product = &self.content[recipe.outputs[0].item].name;
        let net = |it: &RecipeRate| {
            it.outputs.get(product).unwrap_or(&0.0) - it.inputs.get(product).unwrap_or(&0.0)
        };
        let has_greater_rival = self.recipes.iter().any(|(other, theirs)| {
            let first = self.content.recipe(other).ok().and_then(|it| it.outputs.first());
            first.is_some_and(|first| first.item == recipe.outputs[0].item)
                && (net(theirs), other) > (net(rate), name)
        });
        let is_loose = [&self.goals, &self.surplus, &self.raw].map(|it| it.contains_key(product));
        // A craft takes whole ticks, and an order starts no more than one a tick.
        let ticks = (rate.work as f64 / rate.speed - 1e-9).ceil().max(1.0);
        let count = (rate.crafts * ticks / self.ticks_per_period() - 1e-6).ceil().max(1.0);
        Ok(Line {
            recipe,
            rate,
            product,
            count,
            allowance: count * self.ticks_per_period() / rate.crafts,
            is_paced: is_loose.contains(&true) || has_greater_rival || net(rate) <= 0.0,
        })
    }

    /// How many of each item keep all benches going: two crafts for each that takes it, and one
    /// for each that makes it.
    fn stock(&self, lines: &[Line<'_>]) -> BTreeMap<Name, f64> {
        let mut stock = BTreeMap::<Name, f64>::new();
        for Line { recipe, rate, count, .. } in lines {
            for (item, flow) in &rate.inputs {
                *stock.entry(item.clone()).or_default() +=
                    2.0 * count * (flow / rate.crafts).ceil();
            }
            for tool in recipe.tools.iter().map(|tool| &tool.selection) {
                let item = self.content[tool.items()[0]].name.clone();
                *stock.entry(item).or_default() += count * tool.count as f64;
            }
        }
        for Line { recipe, rate, count, .. } in lines {
            for output in &recipe.outputs {
                let item = &self.content[output.item].name;
                if let Some(stock) = stock.get_mut(item) {
                    let with_bonus = rate.outputs.get(item).map_or(0.0, |it| it / rate.crafts);
                    let luck = if recipe.has_chance() { 20.0 } else { 1.0 };
                    *stock += luck * count * with_bonus.ceil().max(output.count() as f64);
                }
            }
        }
        stock
    }

    /// The variance that chances add to how much of an item is made in one period.
    fn variance(&self, lines: &[Line<'_>], item: &Name) -> f64 {
        let of_line = |line: &Line<'_>| -> f64 {
            let outputs = line.recipe.outputs.iter();
            let each = outputs.filter(|it| self.content[it.item].name == *item).map(|output| {
                let chance = output.chance.to_f64();
                (output.count() as f64).powi(2) * chance * (1.0 - chance)
            });
            each.sum::<f64>() * line.rate.crafts
        };
        lines.iter().map(of_line).sum()
    }

    fn duration(&self, lines: &[Line<'_>]) -> f64 {
        let rate = f64::from(self.content.ticks_per_second());
        let makes_a_goal =
            |line: &&Line<'_>| self.goals.keys().any(|it| line.rate.outputs.contains_key(it));
        let rounds = lines.iter().filter(makes_a_goal).map(|line| ROUNDS * line.allowance / rate);
        // Long enough for three standard deviations to be within what may be missed.
        let steady = self.goals.iter().map(|(item, goal)| {
            self.variance(lines, item) * (3.0 / (1.0 - EXPECTED) / goal).powi(2)
        });
        let affordable = CRAFTS / lines.iter().map(|line| line.rate.crafts).sum::<f64>();
        let lucky = steady.fold(0.0, f64::max).min(affordable) * self.period;
        rounds.fold(SECONDS.max(lucky), f64::max).ceil().min(limits::NUMBER)
    }

    fn store(
        &self,
        lines: &[Line<'_>],
        stock: &BTreeMap<Name, f64>,
        seconds: f64,
    ) -> Result<String> {
        // Whole ticks make a paced bench a little too quick, and chances vary.
        let haste = lines.iter().filter(|it| it.is_paced).map(|it| it.allowance / it.pace());
        let periods = 1.1 * haste.fold(1.0, f64::max) * seconds / self.period;
        let mut holds = stock.clone();
        for (item, rate) in &self.raw {
            *holds.entry(item.clone()).or_default() += (rate * periods).ceil();
        }
        let made =
            self.goals.iter().chain(&self.surplus).map(|(item, rate)| (item, rate * periods));
        let mut slots = 0.0;
        for (item, count) in holds.iter().map(|(item, count)| (item, *count)).chain(made) {
            let room = count + 2.0 * stock.get(item).unwrap_or(&0.0);
            slots += (1.25 * room / f64::from(self.content.item(item)?.stack)).ceil() + 1.0;
        }
        if slots > f64::from(limits::SLOTS) {
            return Err(Error::limit("the slots of the world's stock", limits::SLOTS.into()));
        }
        let amounts = holds.iter().map(|(item, count)| quoted(&format!("{count} {item}")));
        Ok(format!(
            "# Every bench takes from here and puts back here. It starts with the raw items for the \
             whole run,\n# and with a few crafts' worth of all else that is used.\n\
             [containers.{STORE:?}]\nslots = {slots}\nholds = [\n{}]\n",
            String::from_iter(amounts.map(|amount| format!("  {amount},\n"))),
        ))
    }

    fn bench(&self, line: &Line<'_>, place: usize) -> String {
        let Line { recipe, rate, count, .. } = line;
        let kind = rate.kind.as_ref().and_then(|it| self.content.def.bench_kinds.get_key_value(it));
        let mut patch = waiver(recipe);
        let speed = if !line.is_paced {
            rate.speed.to_string()
        } else if rate.work == 0 {
            let seconds = self.content.seconds(line.pace() as u64);
            patch +=
                &format!("seconds = {seconds:.6} # It takes no time, so this sets its pace.\n");
            "1".into()
        } else {
            let slowed = (rate.work as f64 / line.pace() * 1e6).ceil() / 1e6;
            format!("{} # Paced to its share. It can do {}.", slowed.min(rate.speed), rate.speed)
        };
        if !patch.is_empty() {
            patch = format!("\n[patch.recipes.{}]\n{patch}", quoted(&recipe.name));
        }
        format!(
            "\n[benches.{}]\n{}count = {count}\nspeed = {speed}\nat = [{}, {}]\n\
             input = {STORE:?}\noutput = {STORE:?}\n{patch}",
            line.name(),
            bench_keys(rate.station.as_ref(), kind),
            place % 8 * 3,
            place / 8 * 3 + 3,
        )
    }

    fn script(&self, lines: &[Line<'_>], stock: &BTreeMap<Name, f64>, seconds: f64) -> String {
        let mut steps = String::new();
        for line in lines {
            let terms = match stock.get(line.product) {
                Some(count) if !line.is_paced => format!("count = {count}"),
                _ => "repeat = true".into(),
            };
            let (bench, recipe) = (line.name(), quoted(&line.recipe.name));
            steps +=
                &format!("  {{ do = \"keep\", bench = {bench}, recipe = {recipe}, {terms} }},\n");
        }
        steps += &format!("  {{ do = \"wait\", seconds = {seconds} }},\n");
        let periods = seconds / self.period;
        for (item, rate) in &self.goals {
            let due = rate * periods;
            let unlucky = due - 3.0 * (self.variance(lines, item) * periods).sqrt();
            let least = (EXPECTED * due).min(unlucky).max(0.0).floor();
            let least = least + stock.get(item).unwrap_or(&0.0);
            let total = format!("{{ item = {}, count = {{ min = {least} }} }}", quoted(item));
            steps += &format!("  {{ do = \"expect\", total = {total} }}, # {due:.0} are due.\n");
        }
        format!("\n[script]\nsteps = [\n{steps}]\n")
    }
}
