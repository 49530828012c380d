//! Recipes as average flows between accounts.

use super::Balancer;
use crate::base::{Fixed, ItemId, Name, SortedMap};
use crate::content::def::{Bench, Planning};
use crate::content::{Content, ModifierSpec, Recipe};
use crate::planner::book::salvages;
use crate::planner::writing::kind_at;

/// An item's index, or after those a choice among items, such as a tag.
pub(super) type Account = usize;

/// One craft of a recipe, or the putting of one item towards a choice.
#[derive(Default)]
pub(super) struct Process<'a> {
    pub recipe: Option<&'a Recipe>,
    pub station: Option<&'a Name>,
    pub kind: Option<(&'a Name, &'a Bench)>,
    /// The time at speed 1.
    pub work: Fixed,
    /// What a crafter pays, in all currencies.
    pub money: f64,
    pub takes: SortedMap<Account, f64>,
    pub gives: SortedMap<Account, f64>,
    /// What it may be run for: the outputs of which it gives more than it takes.
    pub purposes: Vec<Account>,
    /// It is run only where nothing else will do.
    pub is_reluctant: bool,
}

impl Process<'_> {
    pub fn speed(&self) -> f64 {
        self.kind.and_then(|(_, kind)| kind.speed).filter(|speed| *speed > 0.0).unwrap_or(1.0)
    }

    pub fn seconds(&self) -> f64 {
        self.work.to_f64() / self.speed()
    }

    pub fn net(&self, account: Account) -> f64 {
        self.gives.get(&account).unwrap_or(&0.0) - self.takes.get(&account).unwrap_or(&0.0)
    }

    /// The accounts that it draws down.
    pub fn needs(&self) -> impl Iterator<Item = Account> {
        self.takes.keys().copied().filter(|account| self.net(*account) < 0.0)
    }
}

pub(super) struct Processes<'a> {
    pub content: &'a Content,
    pub all: Vec<Process<'a>>,
    /// The account of each goal, and its rate.
    pub goals: Vec<(Account, f64)>,
    /// By account, the processes that may be run for it.
    pub makers: Vec<Vec<usize>>,
    choices: SortedMap<&'a [ItemId], Account>,
}

impl<'a> Processes<'a> {
    pub fn new(question: &'a Balancer<'a>) -> Self {
        let content = question.content;
        let (all, goals, makers) = Default::default();
        let mut processes = Self { content, all, goals, makers, choices: SortedMap::new() };
        for recipe in content.recipes() {
            let is_preferred = question.preferred.contains(&recipe.id);
            if is_preferred || recipe.plan != Planning::Never && !salvages(content, recipe) {
                let mut craft = processes.craft(question, recipe);
                craft.purposes.retain(|item| {
                    let item = &content.items()[*item];
                    !question.raw.contains(&item.id) && (is_preferred || !item.raw)
                });
                processes.all.push(craft);
            }
        }
        for (goal, rate) in &question.goals {
            let account = processes.account(goal.items());
            processes.goals.push((account, *rate));
        }
        let chosen = processes.shun_rivals(question);
        processes.add_picks(|item| chosen[item.index()] || question.raw.contains(&item));
        processes.makers = vec![Vec::new(); content.items().len() + processes.choices.len()];
        for (index, process) in processes.all.iter().enumerate() {
            for &account in &process.purposes {
                processes.makers[account].push(index);
            }
        }
        processes
    }

    pub fn is_item(&self, account: Account) -> bool {
        account < self.content.items().len()
    }

    fn account(&mut self, items: &'a [ItemId]) -> Account {
        let next = self.content.items().len() + self.choices.len();
        match items {
            [item] => item.index(),
            _ => *self.choices.entry(items).or_insert(next),
        }
    }

    fn craft(&mut self, question: &'a Balancer<'a>, recipe: &'a Recipe) -> Process<'a> {
        let content = self.content;
        let (station, kind) = site(question, recipe);
        let factor = |which: fn(&ModifierSpec) -> Fixed| {
            let modifiers = content.modifiers.iter().filter(|it| it.applies(station, &recipe.name));
            modifiers.fold(Fixed::ONE, |product, modifier| product * which(modifier))
        };
        let markup = factor(|it| it.cost).to_f64();
        let mut craft = Process {
            recipe: Some(recipe),
            station,
            kind,
            work: recipe.seconds * factor(|it| it.time),
            money: recipe.cost.iter().map(|(_, price)| (*price as f64 * markup).ceil()).sum(),
            is_reluctant: question.is_avoided(recipe.id),
            ..Process::default()
        };
        for line in &recipe.inputs {
            *craft.takes.entry(self.account(line.items())).or_default() += line.count as f64;
            if let [item] = line.items()
                && let Some(left) = content[*item].remainder
            {
                *craft.gives.entry(left.index()).or_default() += line.count as f64;
            }
        }
        for tool in recipe.tools.iter().filter(|tool| tool.wear > 0) {
            let items = tool.selection.items();
            let life = |item: &ItemId| Some(content[*item].durability?.div_ceil(tool.wear));
            if let Some(life) = items.iter().map(life).min().flatten() {
                let worn_out = tool.selection.count as f64 / f64::from(life);
                *craft.takes.entry(self.account(items)).or_default() += worn_out;
            }
        }
        let bonus = factor(|it| it.output).to_f64();
        for output in &recipe.outputs {
            let expected = output.count() as f64 * output.chance.to_f64() * bonus;
            *craft.gives.entry(output.item.index()).or_default() += expected;
        }
        let outputs = recipe.outputs.iter().map(|output| output.item.index());
        craft.purposes = outputs.filter(|item| craft.net(*item) > 0.0).collect();
        craft
    }

    /// Marks the rivals of the preferred recipes. Gives, by item, whether one of those makes it.
    fn shun_rivals(&mut self, question: &Balancer<'_>) -> Vec<bool> {
        let is_preferred =
            |it: &Process<'_>| it.recipe.is_some_and(|it| question.preferred.contains(&it.id));
        let mut chosen = vec![false; self.content.items().len()];
        for &item in self.all.iter().filter(|it| is_preferred(it)).flat_map(|it| &it.purposes) {
            chosen[item] = true;
        }
        for rival in self.all.iter_mut().filter(|it| !is_preferred(it)) {
            rival.is_reluctant |= rival.purposes.iter().any(|item| chosen[*item]);
        }
        chosen
    }

    /// Where the caller chose one of a choice's items, the others are a last resort.
    fn add_picks(&mut self, is_chosen: impl Fn(ItemId) -> bool) {
        for (items, &choice) in &self.choices {
            let has_chosen = items.iter().any(|item| is_chosen(*item));
            for &item in *items {
                let left = self.content[item].remainder.map(|left| (left.index(), 1.0));
                self.all.push(Process {
                    takes: SortedMap::from_iter([(item.index(), 1.0)]),
                    gives: left.into_iter().chain([(choice, 1.0)]).collect(),
                    purposes: vec![choice],
                    is_reluctant: has_chosen && !is_chosen(item),
                    ..Process::default()
                });
            }
        }
    }
}

/// The station and the kind of bench that a recipe is made at.
fn site<'a>(
    question: &'a Balancer<'a>,
    recipe: &'a Recipe,
) -> (Option<&'a Name>, Option<(&'a Name, &'a Bench)>) {
    let content = question.content;
    for name in &question.benches {
        let kind = content.def.bench_kinds.get_key_value(name);
        let station = kind.map_or(Some(name), |(_, kind)| kind.station.as_ref());
        if recipe.stations.is_empty() || station.is_some_and(|it| recipe.stations.contains(it)) {
            return (station, kind.or_else(|| kind_at(content, name)));
        }
    }
    let first = recipe.stations.first();
    (first, first.and_then(|station| kind_at(content, station)))
}
