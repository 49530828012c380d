//! The caller's choices that an answer did not follow.

use super::book::Book;
use super::plan::{Plan, Unfollowed};
use crate::base::{Fixed, ItemId};
use crate::content::Recipe;

pub(super) fn unfollowed(book: &Book<'_>, plan: &Plan) -> Vec<Unfollowed> {
    let (content, mut found) = (book.content, Vec::new());
    for recipe in book.request.preferred.iter().map(|id| &content[*id]) {
        if plan.steps.iter().all(|step| step.recipe != recipe.name) {
            found.push(Unfollowed::new("prefer", &recipe.name, why_unused(book, plan, recipe)));
        }
    }
    // Report each raw item that would have fitted a tag which a step filled with another item.
    for step in &plan.steps {
        let lines = content.recipe(&step.recipe).into_iter().flat_map(|recipe| &recipe.inputs);
        for line in lines {
            let mut raw = line.items().iter().filter(|item| book.request.raw.contains(item));
            if let Some(first) = raw.clone().next()
                && !raw.any(|item| step.inputs.contains_key(&content[*item].name))
            {
                let why = "the stock or a by-product gives another item that will do";
                let passed_over = Unfollowed::new("raw", &content[*first].name, why);
                if !found.contains(&passed_over) {
                    found.push(passed_over);
                }
            }
        }
    }
    found
}

fn why_unused(book: &Book<'_>, plan: &Plan, recipe: &Recipe) -> &'static str {
    let name = |item: ItemId| &book.content[item].name;
    let is_needed = |item| plan.flows.iter().any(|flow| flow.item == *name(item));
    let needed = Vec::from_iter(recipe.outputs.iter().filter(|output| is_needed(output.item)));
    if needed.is_empty() {
        "nothing in the plan needs what it makes"
    } else if needed.iter().all(|output| output.chance < Fixed::ONE) {
        "it gives that only by chance, and a plan does not count on luck"
    } else if needed.iter().all(|output| book.request.raw.contains(&output.item)) {
        "what it makes is raw"
    } else if needed.iter().all(|output| plan.uses.contains_key(name(output.item))) {
        "the stock has what it makes"
    } else if plan.missing.is_empty() {
        "another way gets by on the stock"
    } else {
        "it would loop, or what it makes comes anyway from another recipe"
    }
}
