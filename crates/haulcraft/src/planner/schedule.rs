//! A plan as a request carries it out: by item, and with only the recipes that it can use.

use super::book::{Book, Request, WHOLE, relevant};
use super::pool::{Good, Pool};
use super::replay::Replay;
use crate::base::{Error, Fixed, ItemId, Order, Result, Stack, limits};
use crate::content::def::Amount;
use crate::content::{Content, Recipe, RecipeId, Select, Selection};

/// Gives the factor on the outputs of a recipe, or none if the recipe cannot be used.
pub(crate) type Usable<'a> = &'a dyn Fn(&Recipe) -> Option<Fixed>;

/// What one unit takes for one of its recipe's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pick {
    pub line: usize,
    pub item: ItemId,
    pub count: u64,
    pub is_tool: bool,
}

/// Units of one recipe that all take the same items.
#[derive(Clone, PartialEq)]
pub(crate) struct Run {
    pub recipe: RecipeId,
    pub times: u64,
    pub picks: Vec<Pick>,
    /// The millionths of each item that a unit gives for certain, remainders included.
    pub gives: Vec<(ItemId, u128)>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Schedule {
    /// In an order that can be run.
    pub runs: Vec<Run>,
    pub uses: Vec<Stack>,
    pub missing: Vec<Stack>,
}

/// Every item that any way to the goals could take, the goals included, in order.
pub(crate) fn ingredients(content: &Content, goals: &[Selection]) -> Vec<ItemId> {
    // Any stock will do: with none, the recipes that only run on stock are left out.
    let request = Request { goals: goals.to_vec(), stock: goals.to_vec(), ..Request::default() };
    let recipes = relevant(content, &request, &|_| true);
    let lines = recipes.into_iter().flat_map(Recipe::lines).chain(goals);
    let mut is_listed = vec![false; content.items().len()];
    let mut items: Vec<_> = lines.flat_map(Selection::items).copied().collect();
    items.retain(|item| !std::mem::replace(&mut is_listed[item.index()], true));
    items.order();
    items
}

/// Plans as [`Planner::plan`](super::Planner::plan) does. The last of `narrowed` for a line of a
/// recipe takes that line's place.
pub(crate) fn schedule(
    content: &Content,
    goals: Vec<Selection>,
    stock: &[Stack],
    usable: Usable<'_>,
    narrowed: &[(RecipeId, usize, Selection)],
) -> Result<Schedule> {
    let found = search(content, goals.clone(), stock, usable, narrowed, limits::REQUEST_WORK)?;
    let is_goal = |stack: &Stack| goals.iter().any(|goal| goal.matches(content, stack));
    if found.missing.is_empty() || stock.is_empty() || stock.iter().any(is_goal) {
        return Ok(found);
    }
    // Stock makes other routes look cheap, which may then run out. The plan for an empty store is
    // the one whose raw items a player was told to gather, so it must do if they are all there.
    let held = |need: &Stack| {
        let alike = stock.iter().filter(|stack| stack.stacks_with(need));
        alike.fold(0, |sum: u64, stack| sum.saturating_add(stack.count))
    };
    for work in [limits::REQUEST_WORK, super::Planner::DEFAULT_WORK] {
        let Ok(Schedule { runs, missing, .. }) =
            search(content, goals.clone(), &[], usable, narrowed, work)
        else {
            break;
        };
        if missing.iter().all(|need| held(need) >= need.count) {
            return Ok(Schedule { runs, uses: missing, missing: Vec::new() });
        }
        // A longer search saves only a little, so it is made only where little is lacking.
        if missing.iter().any(|need| held(need) < need.count / 2) {
            break;
        }
    }
    Ok(found)
}

fn search(
    content: &Content,
    goals: Vec<Selection>,
    stock: &[Stack],
    usable: Usable<'_>,
    narrowed: &[(RecipeId, usize, Selection)],
    work: u64,
) -> Result<Schedule> {
    let stock = stock.iter().map(|stack| selection_of(content, stack)).collect::<Result<_>>()?;
    let request = Request { goals, stock, narrowed: narrowed.to_vec(), ..Request::default() };
    let mut book = Book::of_usable(content, &request, Some(usable));
    book.rules.extend(super::breeding::pairs(&book));
    let (steps, _) = super::choose(&book, work);
    let (mut state, mut runs) = (Replay::new(&book, book.stock.clone()), Vec::<Run>::new());
    for step in &steps {
        let step = state.settle(step).unwrap_or_else(|| step.clone());
        let (rule, handled) = (&book.rules[step.rule], state.run(&step));
        let Some(recipe) = rule.recipe else { continue };
        let mut picks = Vec::<Pick>::new();
        for take in step.takes.iter().filter(|take| take.line < rule.inputs) {
            let (line, item, count) = (take.line, take.good.item, take.count);
            match picks.iter_mut().find(|pick| (pick.line, pick.item) == (line, item)) {
                Some(pick) => pick.count += count,
                None => picks.push(Pick { line, item, count, is_tool: false }),
            }
        }
        for (line, (tool, like)) in (rule.inputs..).zip(rule.tool_lines().iter().zip(&step.tools)) {
            let taken = handled.taken.iter().map(|(good, _)| good).find(|good| tool.accepts(*good));
            let item = taken.unwrap_or(*like).item;
            picks.push(Pick { line, item, count: tool.count, is_tool: true });
        }
        let mut gives = Vec::<(ItemId, u128)>::new();
        for change in step.changes(&book).into_iter().filter(|change| change.rate > 0) {
            match gives.iter_mut().find(|(item, _)| *item == change.good.item) {
                Some((_, rate)) => *rate += change.rate,
                None => gives.push((change.good.item, change.rate)),
            }
        }
        let is_countable =
            |(_, rate): &(ItemId, u128)| rate / WHOLE <= (limits::COUNT / step.times.max(1)).into();
        state.overflowed |= !gives.iter().all(is_countable);
        match runs.last_mut() {
            Some(last) if last.recipe == recipe.id && last.picks == picks => {
                last.times = last.times.saturating_add(step.times);
                state.overflowed |= last.times > limits::COUNT;
            }
            _ => runs.push(Run { recipe: recipe.id, times: step.times, picks, gives }),
        }
    }
    let stacks = |pool: &Pool| Vec::from_iter(pool.iter().map(|held| stack_of(&book, held)));
    let (uses, missing) = (stacks(&state.uses), stacks(&state.missing));
    let is_whole = steps.last().is_some_and(|last| last.rule == super::book::GOAL);
    if state.overflowed || !is_whole || missing.iter().any(|stack| stack.count > limits::COUNT) {
        return Err(Error::limit("a count in a plan", limits::COUNT));
    }
    Ok(Schedule { runs, uses, missing })
}

fn selection_of(content: &Content, stack: &Stack) -> Result<Selection> {
    let count = stack.count.min(limits::COUNT);
    if stack.extra().durability.is_none() && stack.data().is_empty() {
        return Ok(Selection::of(stack.item, count));
    }
    let data = Some(stack.data().clone()).filter(|data| !data.is_empty());
    let amount = Amount::of(&content[stack.item].name).count(count);
    Amount { durability: stack.extra().durability, data, ..amount }.select(content)
}

fn stack_of(book: &Book<'_>, (good, count): (Good, u64)) -> Stack {
    let mut stack = Stack::plain(good.item, count);
    stack.edit(|extra| {
        if good.durability != book.plain(good.item).durability {
            extra.durability = Some(good.durability);
        }
        extra.data = book.data[good.data].clone();
    });
    stack
}
