//! Tools: choosing enough to last a batch, and wearing them down.
//!
//! A tool is used until it breaks, and the next then takes its place.

use std::collections::VecDeque;

use super::Held;
use super::matching::{Flow, Share, Shares};
use super::pool::Pool;
use crate::base::{Cause, JobId, Position, Result, SortedMap, Stack};
use crate::content::{Content, Recipe, Tool};
use crate::inventory::Store;
use crate::logistics::{Counts, last_passing};
use crate::world::events::Reason;
use crate::world::{EventKind, Topic};

/// How many units one of the stack does. Any durability left does one more.
fn life(content: &Content, tool: &Tool, stack: &Stack) -> u64 {
    match content.durability(stack) {
        Some(left) if tool.wear > 0 => left.div_ceil(tool.wear).max(1).into(),
        _ => u64::MAX,
    }
}

/// The tools that are needed at once, counted by the unit up to which each place is filled.
struct Hands(SortedMap<u64, u64>);

impl Hands {
    fn lasts(&self) -> u64 {
        self.0.first_key_value().map_or(u64::MAX, |(until, _)| *until)
    }

    /// Hands out up to `count` tools of one `life` until `units` are covered. Says how many.
    fn fill(&mut self, units: u64, life: u64, count: u64) -> u64 {
        let mut left = count;
        while left > 0
            && self.lasts() < units
            && let Some((until, hands)) = self.0.pop_first()
        {
            let filled = hands.min(left);
            let rounds = (self.lasts().min(units) - until).div_ceil(life).min(left / filled);
            *self.0.entry(until.saturating_add(rounds.saturating_mul(life))).or_default() += filled;
            if filled < hands {
                self.0.insert(until, hands - filled);
            }
            left -= rounds * filled;
        }
        count - left
    }
}

/// Chooses the tools for `units`, passing over what the inputs' `demand` or another tool line
/// cannot do without. Also says how many of each stack that reserves.
pub(super) fn choose(
    content: &Content,
    recipe: &Recipe,
    pool: &Pool,
    demand: &Counts,
    units: u64,
) -> Result<(Shares, Vec<u64>)> {
    let (mut shares, mut reserved) = (Shares::new(), vec![0; pool.stacks.len()]);
    let (mut demand, first) = (demand.clone(), recipe.inputs.len());
    for (line, tool) in (first..).zip(&recipe.tools) {
        demand[line] = tool.selection.count;
    }
    for (line, tool) in (first..).zip(&recipe.tools) {
        demand[line] = 0;
        // If a later tool is missing anyway, that is the one to be named.
        let mut others = demand.clone();
        if !Flow::of(pool, &others, &reserved).is_met() {
            others[first..].fill(0);
        }
        let mut hands = Hands(SortedMap::from_iter([(0, tool.selection.count)]));
        for (stack, candidate) in pool.serving(line) {
            if hands.lasts() >= units {
                break;
            }
            let mut spare = candidate.stack.count - reserved[stack];
            if pool.classes[candidate.class].len() > 1 {
                spare = last_passing(0, spare, |count| {
                    let mut reserved = reserved.clone();
                    reserved[stack] += count;
                    Flow::of(pool, &others, &reserved).is_met()
                });
            }
            let count = hands.fill(units, life(content, tool, &candidate.stack), spare);
            reserved[stack] += count;
            shares.extend((count > 0).then_some(Share { stack, line, count }));
        }
        if hands.lasts() < units {
            let item = tool.selection.label(content);
            return Err(Cause::MissingTool { item, wanted: units, available: hands.lasts() }.into());
        }
    }
    Ok((shares, reserved))
}

/// Wears the tools of one line by `units`. What a broken one contained falls `at` a place.
pub(super) fn wear(
    store: &mut Store,
    job: JobId,
    tool: &Tool,
    held: &mut VecDeque<Held>,
    mut units: u64,
    at: Position,
) {
    let content = store.world.content.clone();
    while units > 0 && tool.wear > 0 && !held.is_empty() {
        let in_use = Held::split_front(held, tool.selection.count);
        let step = in_use.iter().map(|one| life(&content, tool, &one.stack)).fold(units, u64::min);
        for mut one in in_use.into_iter().rev() {
            let worn = step.saturating_mul(tool.wear.into());
            match content.durability(&one.stack).map(|left| u64::from(left).saturating_sub(worn)) {
                Some(0) => {
                    let (item, count) = (one.stack.item, one.stack.count);
                    store.world.emit(Topic::Items, job, || EventKind::ToolBroke { item, count });
                    store.discard(one.stack, Reason::WornOut, at);
                    continue;
                }
                Some(left) => one.stack.edit(|extra| extra.durability = Some(left as u32)),
                None => {}
            }
            held.push_front(one);
        }
        units -= step;
    }
}
