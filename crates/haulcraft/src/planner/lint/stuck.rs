//! Recipes that can never run.

use super::{MOST_NAMED, list, warning};
use crate::base::{Fixed, ItemId, Order};
use crate::content::def::Planning;
use crate::content::{Content, Problem, Recipe, Selection};
use crate::planner::graph;

/// `found` marks the items that the world or an effect provides.
pub(super) fn stuck_recipes(content: &Content, found: &[bool]) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    for recipe in content.recipes() {
        let message = |why| format!("{:?} can never run: {why}", recipe.name);
        let why = impossibility(content, recipe);
        problems.extend(why.map(|why| warning("recipes", &recipe.name, message(why))));
    }
    let mut reach = Reach {
        content,
        items: vec![false; found.len()],
        recipes: vec![false; content.recipes().len()],
    };
    // What no recipe is meant to make is taken to be gathered.
    let gathered = content.items().iter().filter(|item| {
        let makes = |it: &Recipe| it.plan != Planning::Avoid && gains(it, item.id);
        item.raw || found[item.id.index()] || !content.recipes_making(item.id).any(makes)
    });
    let free = content.recipes().iter().filter(|recipe| lines(recipe).next().is_none());
    let given = free.flat_map(|recipe| &recipe.outputs).map(|output| output.item);
    reach.spread(gathered.map(|item| item.id).chain(given).collect());
    let (mut seeds, mut loops): (Vec<_>, Vec<_>) =
        reach.unfed_loops().into_iter().partition(|members| members.len() == 1);
    if seeds.len() > MOST_NAMED {
        seeds = vec![seeds.concat()];
    }
    let apart = seeds.len();
    seeds.append(&mut loops);
    for (index, members) in seeds.into_iter().enumerate() {
        let items: Vec<_> = members.iter().map(|&item| &content[item].name).collect();
        let in_loop = |recipe: &Recipe| members.iter().any(|&item| gains(recipe, item));
        let mut held_up = Vec::new();
        for recipe in reach.spread(members.clone()) {
            held_up.push(((!in_loop(recipe), recipe.id), recipe.name()));
        }
        held_up.order_by_key(|(key, _)| *key);
        let held_up: Vec<_> = held_up.into_iter().map(|(_, name)| name).collect();
        let Some(first) = held_up.first() else { continue };
        let source = match &*items {
            [item] => format!("{item:?} is only made from itself"),
            _ if index < apart => format!("{} are only made from themselves", list(&items)),
            _ => format!("{} are only made from one another", list(&items)),
        };
        let advice = "if a player finds one, mark it `raw = true`";
        let message = format!("{} can never run: {source}; {advice}", list(&held_up));
        problems.push(warning("recipes", first, message));
    }
    problems
}

fn impossibility(content: &Content, recipe: &Recipe) -> Option<String> {
    let def = &content.def;
    let closed = |station| def.stations.get(station).is_some_and(|it| it.cap == Some(0));
    if !recipe.stations.is_empty() && recipe.stations.iter().all(closed) {
        return Some("its station has a cap of 0".into());
    }
    lines(recipe).find_map(|line| {
        let wanted = line.durability()?;
        let fits = |&item: &ItemId| (1..=content[item].durability.unwrap_or(0)).contains(&wanted);
        let why = || format!("no {} has a durability of {wanted}", line.label(content));
        (!line.items().iter().any(fits)).then(why)
    })
}

fn lines(recipe: &Recipe) -> impl Iterator<Item = &Selection> {
    recipe.inputs.iter().chain(recipe.tools.iter().map(|tool| &tool.selection))
}

/// Whether it can give more of the item than it takes.
fn gains(recipe: &Recipe, item: ItemId) -> bool {
    let taken = recipe.inputs.iter().filter(|line| line.items() == [item]).map(Selection::count);
    let given = recipe.outputs.iter().filter(|it| it.item == item && it.chance > Fixed::ZERO);
    given.map(|output| output.count()).sum::<u64>() > taken.sum()
}

/// What a player can come by.
struct Reach<'a> {
    content: &'a Content,
    items: Vec<bool>,
    recipes: Vec<bool>,
}

impl<'a> Reach<'a> {
    /// Adds the items and all that follows from them, and gives the recipes that they start.
    fn spread(&mut self, mut open: Vec<ItemId>) -> Vec<&'a Recipe> {
        let content = self.content;
        let mut started = Vec::new();
        while let Some(item) = open.pop() {
            if std::mem::replace(&mut self.items[item.index()], true) {
                continue;
            }
            open.extend(content[item].spoils.and_then(|(_, into)| into));
            for recipe in content.recipes_using(item) {
                open.extend(content[item].remainder);
                if !self.recipes[recipe.id.index()] && lines(recipe).all(|it| self.is_met(it)) {
                    self.recipes[recipe.id.index()] = true;
                    let possible = recipe.outputs.iter().filter(|it| it.chance > Fixed::ZERO);
                    open.extend(possible.map(|output| output.item));
                    started.push(recipe);
                }
            }
        }
        started
    }

    fn is_met(&self, line: &Selection) -> bool {
        line.items().iter().any(|item| self.items[item.index()])
    }

    /// The sets of items that wait for one another, and for nothing else.
    fn unfed_loops(&self) -> Vec<Vec<ItemId>> {
        let items = self.content.items();
        let waits_for = |item: ItemId| -> Vec<usize> {
            if self.items[item.index()] {
                return Vec::new();
            }
            let makers = self.content.recipes_making(item);
            let makers = makers.filter(|it| it.plan != Planning::Avoid && gains(it, item));
            let unmet = makers.flat_map(lines).filter(|line| !self.is_met(line));
            unmet.flat_map(Selection::items).map(|item| item.index()).collect()
        };
        let edges: Vec<_> = items.iter().map(|item| waits_for(item.id)).collect();
        let mut loops = graph::closed_components(&edges);
        loops.retain(|members| !self.items[members[0]]);
        loops.order();
        loops.into_iter().map(|it| it.into_iter().map(|at| items[at].id).collect()).collect()
    }
}
