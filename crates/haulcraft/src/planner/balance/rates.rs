//! The benches and the raw items behind a rate.

use std::collections::BTreeMap;

use serde::Serialize;

use super::process::{Account, Process, Processes};
use super::program::{Mix, Program, fee_in_raw};
use super::sources::Sources;
use super::{Balancer, tidy};
use crate::base::{Error, Name, Result, SortedMap};
use crate::content::Content;
use crate::planner::render::{cell, label};
use crate::planner::{Unfollowed, recipe_title};

/// Rates by item.
type Flows = BTreeMap<Name, f64>;

/// What steady production takes. Every rate is for the question's period.
///
/// It serialises as `haulcraft rates --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rates {
    /// What is made, with tags resolved to items.
    pub goals: BTreeMap<Name, f64>,
    /// The recipes that run.
    pub recipes: BTreeMap<Name, RecipeRate>,
    /// What has to be brought in.
    pub raw: BTreeMap<Name, f64>,
    /// The by-products that nothing uses.
    pub surplus: BTreeMap<Name, f64>,
    /// The caller's choices that were not followed.
    pub unfollowed: Vec<Unfollowed>,
    #[serde(skip)]
    pub(super) content: Content,
    #[serde(skip)]
    pub(super) period: f64,
}

/// One recipe's part in some [`Rates`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RecipeRate {
    /// Where it is made.
    pub station: Option<Name>,
    /// The kind of bench whose speed was counted on.
    pub kind: Option<Name>,
    /// That speed.
    pub speed: f64,
    /// How often it runs.
    pub crafts: f64,
    /// How many benches that keeps busy, each with one job at a time.
    pub benches: f64,
    /// What those crafts use up, with tags resolved to items.
    pub inputs: BTreeMap<Name, f64>,
    /// What they give on average.
    pub outputs: BTreeMap<Name, f64>,
    /// The ticks of one craft at speed 1.
    #[serde(skip)]
    pub(super) work: u64,
}

impl Balancer<'_> {
    /// Finds the mix of recipes that meets the goals from the fewest raw items.
    ///
    /// # Errors
    /// `unknown_item`, `unknown_recipe`, `unknown_kind` or `invalid` for the first bad argument.
    pub fn rates(&self) -> Result<Rates> {
        self.check()?;
        if self.goals.is_empty() {
            return Err(Error::invalid("rates need a goal"));
        }
        let processes = Processes::new(self);
        let sources = Sources::gathered(self, &processes);
        let mut wanted = SortedMap::<Account, f64>::new();
        for (account, rate) in &processes.goals {
            *wanted.entry(*account).or_default() += rate;
        }
        let mut program = Program::new(&processes, &sources, wanted.keys().copied(), fee_in_raw);
        let mix = program.solve(&Vec::from_iter(wanted.clone()))?;

        let resolver = Resolver { processes: &processes, mix: &mix };
        let mut rates = Rates {
            goals: resolver.items(&wanted, 1.0),
            recipes: BTreeMap::new(),
            raw: resolver.items(&mix.gathered.iter().copied().collect(), 1.0),
            surplus: Flows::new(),
            unfollowed: Vec::new(),
            content: self.content.clone(),
            period: self.period,
        };
        for &(index, crafts) in &mix.crafts {
            let process = &processes.all[index];
            if let Some(recipe) = process.recipe {
                let rate = resolver.recipe(process, crafts, self.period);
                rates.recipes.insert(recipe.name.clone(), rate);
            }
        }
        rates.surplus = rates.left_over();
        rates.unfollowed = self.unfollowed(&rates);
        Ok(rates)
    }

    fn unfollowed(&self, rates: &Rates) -> Vec<Unfollowed> {
        let content = self.content;
        let is_wanted = |item: &Name| {
            rates.goals.contains_key(item)
                || rates.recipes.values().any(|it| it.inputs.contains_key(item))
        };
        let mut found = Vec::new();
        for recipe in self.preferred.iter().map(|id| &content[*id]) {
            let outputs = recipe.outputs.iter().map(|output| &content[output.item]);
            let wanted = Vec::from_iter(outputs.filter(|item| is_wanted(&item.name)));
            let why = match () {
                () if rates.recipes.contains_key(&recipe.name) => continue,
                () if wanted.is_empty() => "nothing needs what it makes",
                () if wanted.iter().all(|it| self.raw.contains(&it.id)) => "what it makes is raw",
                () => {
                    "it would loop, or what it makes comes anyway or more cheaply by another choice"
                }
            };
            found.push(Unfollowed::new("prefer", &recipe.name, why));
        }
        for name in self.avoided.iter().map(|id| &content[*id].name) {
            if rates.recipes.contains_key(name) {
                found.push(Unfollowed::new("avoid", name, "nothing else will do"));
            }
        }
        let is_used = |name: &Name| {
            let mut sites = rates.recipes.values().flat_map(|it| [&it.kind, &it.station]);
            sites.any(|site| site.as_ref() == Some(name))
        };
        for name in self.benches.iter().filter(|name| !is_used(name)) {
            found.push(Unfollowed::new("bench", name, "no recipe here is left to be made at it"));
        }
        found
    }
}

/// Turns accounts into items.
struct Resolver<'a> {
    processes: &'a Processes<'a>,
    mix: &'a Mix,
}

impl Resolver<'_> {
    /// The items that an account stands for, each with its share.
    fn shares(&self, account: Account) -> Vec<(Account, f64)> {
        if self.processes.is_item(account) {
            return vec![(account, 1.0)];
        }
        let all =
            self.mix.crafts.iter().map(|(index, times)| (&self.processes.all[*index], *times));
        let picks = all.filter(|(pick, _)| pick.purposes == [account]);
        let total: f64 = picks.clone().map(|(_, times)| times).sum();
        picks
            .flat_map(|(pick, times)| pick.takes.keys().map(move |it| (*it, times / total)))
            .collect()
    }

    fn items(&self, accounts: &SortedMap<Account, f64>, times: f64) -> Flows {
        let mut flows = Flows::new();
        for (account, amount) in accounts.iter().filter(|(_, amount)| **amount > 0.0) {
            for (item, share) in self.shares(*account) {
                let name = self.processes.content.items()[item].name.clone();
                let flow = flows.entry(name).or_default();
                *flow = tidy(*flow + amount * share * times);
            }
        }
        flows
    }

    fn recipe(&self, process: &Process<'_>, crafts: f64, period: f64) -> RecipeRate {
        let content = self.processes.content;
        let mut gives = process.gives.clone();
        for (choice, amount) in process.takes.iter().filter(|it| !self.processes.is_item(*it.0)) {
            for (item, share) in self.shares(*choice) {
                if let Some(left) = content.items()[item].remainder {
                    *gives.entry(left.index()).or_default() += amount * share;
                }
            }
        }
        RecipeRate {
            station: process.station.cloned(),
            kind: process.kind.map(|(name, _)| name.clone()),
            speed: process.speed(),
            crafts: tidy(crafts),
            benches: tidy(crafts * process.seconds() / period),
            inputs: self.items(&process.takes, crafts),
            outputs: self.items(&gives, crafts),
            work: content.ticks_of(process.work),
        }
    }
}

impl Rates {
    fn left_over(&self) -> Flows {
        let mut made = Flows::new();
        for (item, rate) in self.recipes.values().flat_map(|it| &it.outputs) {
            *made.entry(item.clone()).or_default() += rate;
        }
        let left = made.into_iter().filter_map(|(item, made)| {
            let uses = self.recipes.values().map(|it| &it.inputs).chain([&self.goals]);
            let left = made - uses.filter_map(|flows| flows.get(&item)).sum::<f64>();
            (left > made * 1e-6).then(|| (item, tidy(left)))
        });
        left.collect()
    }

    fn totals(&self) -> [(&'static str, &Flows); 3] {
        [("goal", &self.goals), ("raw", &self.raw), ("surplus", &self.surplus)]
    }

    /// A table with the columns `kind,name,rate,station,benches`. A row's kind is `recipe`, `goal`,
    /// `raw` or `surplus`.
    pub fn to_csv(&self) -> String {
        let mut csv = String::from("kind,name,rate,station,benches\n");
        for (name, RecipeRate { station, crafts, benches, .. }) in &self.recipes {
            let station = cell(station.as_deref().unwrap_or_default());
            csv += &format!("recipe,{},{crafts},{station},{benches}\n", cell(name));
        }
        for (kind, flows) in self.totals() {
            csv.extend(
                flows.iter().map(|(item, rate)| format!("{kind},{},{rate},,\n", cell(item))),
            );
        }
        csv
    }

    /// A Mermaid flowchart: a box for each recipe, and the items between them.
    pub fn to_mermaid(&self) -> String {
        let short = |number: f64| format!("{number:.3e}").parse().unwrap_or(number);
        let mut items = BTreeMap::new();
        let mut edges = String::new();
        for (index, (name, rate)) in self.recipes.iter().enumerate() {
            let title = self.content.recipe(name).map(|it| recipe_title(&self.content, it));
            let at = rate.station.as_ref().map_or(String::new(), |it| format!(" at {}", label(it)));
            let title = label(&title.unwrap_or_default());
            edges += &format!("  recipe{index}[\"{} x {title}{at}\"]\n", short(rate.benches));
            for (flows, is_input) in [(&rate.inputs, true), (&rate.outputs, false)] {
                for (item, flow) in flows {
                    let next = items.len();
                    let mut ends = [
                        format!("recipe{index}"),
                        format!("item{}", items.entry(item).or_insert(next)),
                    ];
                    if is_input {
                        ends.reverse();
                    }
                    edges += &format!("  {} -->|\"{}\"| {}\n", ends[0], short(*flow), ends[1]);
                }
            }
        }
        let nodes = items.iter().map(|(item, index)| {
            let mut text = label(self.content.title_of(item));
            for (kind, flows) in self.totals() {
                text.extend(flows.get(*item).map(|rate| format!(", {kind} {}", short(*rate))));
            }
            format!("  item{index}([\"{text}\"])\n")
        });
        format!("flowchart LR\n{}{edges}", String::from_iter(nodes))
    }
}
