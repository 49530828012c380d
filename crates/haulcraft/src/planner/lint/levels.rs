//! Recipes that open before their ingredients do.

use super::warning;
use crate::content::def::Planning;
use crate::content::{Content, Problem, Recipe, Selection};
use crate::planner::book::salvages;

/// `found` marks the items that the world or an effect provides.
pub(super) fn early_recipes(content: &Content, found: &[bool]) -> Vec<Problem> {
    if content.recipes().iter().all(|recipe| recipe.level == 0) {
        return Vec::new();
    }
    let levels = item_levels(content, found);
    let is_meant = |it: &&Recipe| it.plan == Planning::Normal && !salvages(content, it);
    let early = content.recipes().iter().filter(is_meant).filter_map(|recipe| {
        let lines = recipe.lines().filter_map(|line| Some((line_level(&levels, line)?, line)));
        let (level, line) = lines.max_by_key(|it| it.0).filter(|it| it.0 > recipe.level)?;
        let item = line.label(content);
        let message = format!(
            "{:?} opens at level {}, but its {:?} cannot be made before level {level}",
            recipe.name,
            recipe.level,
            content.title_of(&item),
        );
        Some(warning("recipes", &recipe.name, message))
    });
    early.collect()
}

fn line_level(levels: &[Option<u32>], line: &Selection) -> Option<u32> {
    line.items().iter().filter_map(|item| levels[item.index()]).min()
}

/// By item, the lowest level at which it can be had, if it can.
fn item_levels(content: &Content, found: &[bool]) -> Vec<Option<u32>> {
    let levels = content.items().iter().map(|item| {
        let is_sold = content.def.items.get(&item.name).is_some_and(|def| def.price.is_some());
        let is_made = content.recipes_making(item.id).next().is_some();
        (item.raw || is_sold || found[item.id.index()] || !is_made).then_some(0)
    });
    let mut levels = Vec::from_iter(levels);
    let mut open = std::collections::VecDeque::from_iter(content.recipes());
    while let Some(recipe) = open.pop_front() {
        let highest = |level: u32, line| Some(level.max(line_level(&levels, line)?));
        let Some(level) = recipe.lines().try_fold(recipe.level, highest) else { continue };
        for output in &recipe.outputs {
            if levels[output.item.index()].is_none_or(|known| level < known) {
                levels[output.item.index()] = Some(level);
                open.extend(content.recipes_using(output.item));
            }
        }
    }
    levels
}
