//! Sets of recipes that, run in some proportion, lose nothing and gain something.

use std::collections::VecDeque;

use serde::Deserialize;

use super::{list, warning};
use crate::base::{Error, ItemId, Name, Order, SortedMap, SortedSet};
use crate::content::def::{Amount, List, Table};
use crate::content::{Content, Problem, Recipe, Select, Selection};
use crate::planner::book::{WHOLE, factor};
use crate::planner::graph;
use crate::planner::simplex::{Simplex, Terms};
use crate::planner::work::Work;

const ONE: i128 = WHOLE as i128;
/// The bound on each of the searches.
const WORK: u64 = 20_000_000;
/// The most loops that are reported.
const MOST_LOOPS: usize = 20;
/// The most effects that are followed from one item. Composites can nest and repeat.
const MOST_EFFECTS: usize = 1_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Account<'a> {
    Item(ItemId),
    Money(Name),
    /// Any one of these items, put towards a line.
    Choice(&'a [ItemId]),
}

/// Something that a player can do again and again.
#[derive(Default)]
struct Move<'a> {
    /// The table and the name of its definition. Putting an item towards a line has none.
    origin: Option<(&'static str, &'a Name)>,
    /// In millionths, on average.
    net: SortedMap<Account<'a>, i128>,
}

impl<'a> Move<'a> {
    fn post(&mut self, account: Account<'a>, amount: i128) {
        let sum = self.net.entry(account).or_default();
        *sum = sum.saturating_add(amount);
    }

    fn take(&mut self, content: &Content, items: &'a [ItemId], amount: i128) {
        let &[item] = items else { return self.post(Account::Choice(items), -amount) };
        self.post(Account::Item(item), -amount);
        if let Some(left) = content[item].remainder {
            self.post(Account::Item(left), amount);
        }
    }

    fn debits(&self) -> impl Iterator<Item = &Account<'a>> {
        self.net.iter().filter(|(_, amount)| **amount < 0).map(|(account, _)| account)
    }

    fn credits(&self) -> impl Iterator<Item = &Account<'a>> {
        self.net.iter().filter(|(_, amount)| **amount > 0).map(|(account, _)| account)
    }
}

/// The moves of a loop, each with its share as a numerator and a denominator.
type Loop = Vec<(usize, i128, i128)>;

/// The loops that gain most for each craft come first.
pub(super) fn free_loops(content: &Content) -> Vec<Problem> {
    let moves = moves(content);
    let mut loops = Vec::new();
    separate_loops(&moves, &mut loops);
    if !loops.is_empty() {
        overlapping_loops(&moves, &mut loops);
    }
    // Each was solved for a gain of one.
    let effort = |found: &Loop| -> f64 {
        let crafts = found.iter().filter(|it| moves[it.0].origin.is_some());
        crafts.map(|&(_, above, below)| above as f64 / below as f64).sum()
    };
    loops.order_by(|a, b| effort(a).total_cmp(&effort(b)));
    let described = loops.iter().filter_map(|found| describe(content, &moves, found));
    let mut problems = Vec::from_iter(described.take(MOST_LOOPS));
    if loops.len() > MOST_LOOPS
        && let Some(last) = problems.last()
    {
        let error = Error::invalid(format!("there are more loops than these {MOST_LOOPS}"));
        problems.push(Problem { error, ..last.clone() });
    }
    problems
}

/// Finds loops that share no recipe.
fn separate_loops(moves: &[Move<'_>], loops: &mut Vec<Loop>) {
    let mut blamed = SortedSet::new();
    // Loops of one-ingredient recipes first: they are the usual ones, and quick to find even in
    // a tangle that is too large for the full search.
    for most_debits in [1, usize::MAX] {
        let mut work = Work::new(WORK);
        let simple =
            |at: &usize| !blamed.contains(at) && moves[*at].debits().count() <= most_debits;
        let mut open = tangles(moves, (0..moves.len()).filter(simple).collect());
        while loops.len() <= MOST_LOOPS
            && let Some(mut tangle) = open.pop()
        {
            let Some(found) = free_loop(moves, &tangle, &mut work) else { continue };
            blamed.extend(origins(moves, &found));
            loops.push(found);
            tangle.retain(|at| !blamed.contains(at));
            open.extend(tangles(moves, tangle));
        }
    }
}

/// Adds the loops that share a recipe with another, such as two ways to sell what one recipe buys.
/// Any other loop of a tangle does without one of a known loop's recipes, so each is left out in turn.
fn overlapping_loops(moves: &[Move<'_>], loops: &mut Vec<Loop>) {
    let all = tangles(moves, (0..moves.len()).collect());
    let mut work = Work::new(WORK);
    let (mut open, mut seen) = (VecDeque::from_iter(all.into_iter().rev()), SortedSet::new());
    while loops.len() <= MOST_LOOPS
        && let Some(tangle) = open.pop_front()
    {
        let is_inside = |known: &&Loop| known.iter().all(|it| tangle.contains(&it.0));
        let known = loops.iter().find(is_inside).cloned();
        let Some(found) = known.or_else(|| free_loop(moves, &tangle, &mut work)) else { continue };
        let recipes = origins(moves, &found);
        if loops.iter().all(|known| origins(moves, known) != recipes) {
            loops.push(found);
        }
        for left_out in recipes {
            if work.spend(200 * tangle.len()).is_none() {
                return;
            }
            let rest = tangle.iter().copied().filter(|at| *at != left_out).collect();
            open.extend(tangles(moves, rest).into_iter().filter(|it| seen.insert(it.clone())));
        }
    }
}

/// The moves of a loop that a definition stands behind.
fn origins(moves: &[Move<'_>], found: &Loop) -> Vec<usize> {
    let mut own =
        Vec::from_iter(found.iter().map(|it| it.0).filter(|at| moves[*at].origin.is_some()));
    own.order();
    own
}

fn moves(content: &Content) -> Vec<Move<'_>> {
    // A recipe that takes nothing is a source on purpose.
    let takes = |recipe: &&Recipe| !(recipe.inputs.is_empty() && recipe.cost.is_empty());
    let mut moves: Vec<_> =
        content.recipes().iter().filter(takes).map(|recipe| craft(content, recipe)).collect();
    for item in content.items() {
        for effect in item.on_use.iter().chain(&item.on_pickup) {
            let mut using = Move { origin: Some(("items", &item.name)), ..Move::default() };
            using.post(Account::Item(item.id), -ONE);
            apply(content, effect, &mut using);
            moves.push(using);
        }
    }
    let choices = moves.iter().flat_map(Move::debits).filter_map(|account| match account {
        Account::Choice(items) => Some(*items),
        _ => None,
    });
    for items in choices.collect::<SortedSet<_>>() {
        for item in items {
            let mut pick = Move::default();
            pick.take(content, std::slice::from_ref(item), ONE);
            pick.post(Account::Choice(items), ONE);
            moves.push(pick);
        }
    }
    moves
}

fn craft<'a>(content: &Content, recipe: &'a Recipe) -> Move<'a> {
    let mut craft = Move { origin: Some(("recipes", &recipe.name)), ..Move::default() };
    let amount = |line: &Selection| i128::from(line.count) * ONE;
    for line in &recipe.inputs {
        craft.take(content, line.items(), amount(line));
    }
    for tool in recipe.tools.iter().filter(|tool| tool.wear > 0) {
        let items = tool.selection.items();
        let lives = items.iter().map(|&it| Some(content[it].durability?.div_ceil(tool.wear)));
        if let Some(life) = lives.collect::<Option<Vec<_>>>().and_then(|it| it.into_iter().max()) {
            craft.take(content, items, (amount(&tool.selection) / i128::from(life)).max(1));
        }
    }
    let markup = u128::from(factor(content, recipe, |it| it.cost).magnitude());
    for (currency, price) in &recipe.cost {
        let price = (u128::from(*price) * markup).div_ceil(WHOLE) as i128;
        craft.post(Account::Money(currency.clone()), -price * ONE);
    }
    let bonus = factor(content, recipe, |it| it.output);
    for output in &recipe.outputs {
        let each = i128::from((output.chance * bonus).millionths());
        craft.post(Account::Item(output.item), i128::from(output.count()) * each);
    }
    craft
}

/// Posts what the built-in effects that give items or money give.
fn apply(content: &Content, effect: &Name, using: &mut Move<'_>) {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Gifts {
        wallet: Table<i64>,
        items: List<Amount>,
        effects: List<Name>,
    }
    let mut open = vec![effect.clone()];
    for _ in 0..MOST_EFFECTS {
        let Some(def) = open.pop().and_then(|name| content.def.effects.get(&name)) else { return };
        if !["currency", "give", "composite"].contains(&def.kind.as_str()) {
            continue;
        }
        let gifts = serde_json::to_value(&def.fields).and_then(Gifts::deserialize);
        let gifts = gifts.unwrap_or_default();
        for (currency, sum) in gifts.wallet.0 {
            using.post(Account::Money(currency), i128::from(sum) * ONE);
        }
        for gift in gifts.items.iter().filter_map(|amount| amount.select(content).ok()) {
            using.post(Account::Item(gift.items()[0]), i128::from(gift.count) * ONE);
        }
        open.extend(gifts.effects.0);
    }
}

/// The groups of these moves that could keep one another supplied, the largest first.
fn tangles(moves: &[Move<'_>], members: Vec<usize>) -> Vec<Vec<usize>> {
    let mut tangles = Vec::new();
    let mut open = vec![members];
    while let Some(members) = open.pop() {
        let mut places = SortedMap::new();
        let mut edges = vec![Vec::new(); members.len()];
        for (at, &member) in members.iter().enumerate() {
            for (account, &amount) in moves[member].net.iter().filter(|it| *it.1 != 0) {
                let place = *places.entry(account).or_insert_with(|| {
                    edges.push(Vec::new());
                    edges.len() - 1
                });
                if amount < 0 { edges[at].push(place) } else { edges[place].push(at) }
            }
        }
        for component in graph::components(&edges) {
            let inside = |node: &usize| component.binary_search(node).is_ok();
            let own = || component.iter().copied().filter(|&at| at < members.len());
            let supplied = own().filter(|&at| edges[at].iter().all(inside));
            let supplied: Vec<usize> = supplied.map(|at| members[at]).collect();
            match supplied.len() {
                0 => {}
                count if count == own().count() => tangles.push(supplied),
                _ => open.push(supplied),
            }
        }
    }
    tangles.order_by_key(|tangle| std::cmp::Reverse(tangle.len()));
    tangles
}

fn free_loop(moves: &[Move<'_>], tangle: &[usize], work: &mut Work) -> Option<Loop> {
    work.spend(20 * tangle.len())?;
    let mut accounts: SortedMap<&Account<'_>, Terms> = SortedMap::new();
    let mut profit = Terms::new();
    for (column, &member) in tangle.iter().enumerate() {
        for (account, &amount) in &moves[member].net {
            accounts.entry(account).or_default().push((column, amount));
            profit.extend((!matches!(account, Account::Choice(_))).then_some((column, amount)));
        }
    }
    let mut simplex = Simplex::new(&vec![1; tangle.len()]);
    for terms in accounts.values().filter(|terms| terms.iter().any(|term| term.1 < 0)) {
        simplex.require(terms, 0, false)?;
    }
    simplex.require(&profit, ONE, false)?;
    let shares = simplex.solve(work)?.then(|| simplex.values())?;
    Some(shares.map(|(column, above, below)| (tangle[column], above, below)).collect())
}

fn describe(
    content: &Content,
    moves: &[Move<'_>],
    found: &[(usize, i128, i128)],
) -> Option<Problem> {
    // Floats only choose which gains to name; that there is one was settled exactly.
    let gain = |account: &Account<'_>| {
        let amounts = found.iter().filter_map(|&(at, above, below)| {
            Some(*moves[at].net.get(account)? as f64 * above as f64 / below as f64)
        });
        amounts.sum::<f64>() > 1.0
    };
    let credited: SortedSet<_> = found.iter().flat_map(|it| moves[it.0].credits()).collect();
    let gained = credited.into_iter().filter(|it| gain(it)).filter_map(|account| match account {
        Account::Item(item) => Some(&content[*item].name),
        Account::Money(currency) => Some(currency),
        Account::Choice(_) => None,
    });
    let origins: SortedSet<_> = found.iter().filter_map(|it| moves[it.0].origin).collect();
    let names =
        |table| origins.iter().filter(|it| it.0 == table).map(|it| it.1).collect::<Vec<_>>();
    let (recipes, items) = (names("recipes"), names("items"));
    let doing =
        [("crafting", &recipes), ("using", &items)].into_iter().filter(|it| !it.1.is_empty());
    let doing: Vec<_> = doing.map(|(verb, names)| format!("{verb} {}", list(names))).collect();
    let gained = list(&gained.collect::<Vec<_>>());
    let message = format!("a loop makes {gained} from nothing: {}", doing.join(", and "));
    let (table, name) = origins.iter().find(|it| it.0 == "recipes").or(origins.first())?;
    Some(warning(table, name, message))
}
