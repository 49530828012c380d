//! A first world and script for content that has none.

use super::Scenario;
use crate::base::{ItemId, Name, SortedMap, SortedSet, limits};
use crate::content::def::Planning;
use crate::content::{Content, Recipe};
use crate::planner::writing::{bench_keys, kind_at, object_name, quoted, waiver};
use crate::planner::{Plan, PlanStep, Planner, salvages};

/// How many of each end product are ordered, and the most kinds of them.
const ORDER: u64 = 20;
const PRODUCTS: usize = 50;
/// The order in a large content, and the most crafts times recipes that it may take.
const FEW: u64 = 5;
const EFFORT: u64 = 150_000;
/// The fewest of a part that are kept in stock.
const BUFFER: u64 = 10;
const STOCKPILE: &str = "stockpile";

impl Scenario {
    /// A world and a script for the content, as TOML to edit: a bench for each station, a
    /// stockpile of raw items, and orders for all that no recipe uses. Put an `include` before it.
    ///
    /// There is none if no recipe makes such an end product.
    pub fn draft(&self) -> Option<String> {
        let content = self.content();
        // Salvage and recycling take gear apart, which is no use for it.
        let is_meant = |it: &&Recipe| it.plan == Planning::Normal && !salvages(content, it);
        let is_used = |item| content.recipes_using(item).any(|it| is_meant(&it));
        let firsts =
            content.recipes().iter().filter(is_meant).filter_map(|it| it.outputs().first());
        let products = SortedSet::from_iter(firsts.map(|it| it.item()).filter(|it| !is_used(*it)));
        let (plan, order) =
            affordable_plan(content, products.into_iter().take(PRODUCTS).collect())?;
        let mut sections =
            vec![stockpile(content, &plan), benches(content, &plan), script(content, &plan, order)];
        for name in SortedSet::from_iter(plan.steps().iter().map(PlanStep::recipe)) {
            let waiver = waiver(content.recipe(name).ok()?);
            if !waiver.is_empty() {
                sections.push(format!("[patch.recipes.{}]\n{waiver}", quoted(name)));
            }
        }
        (!plan.steps().is_empty()).then(|| sections.join("\n"))
    }
}

/// A plan that is soon played, and how many of each product it orders. If it is too large, fewer
/// are ordered, and then the dearest products are left out.
fn affordable_plan(content: &Content, mut products: Vec<ItemId>) -> Option<(Plan, u64)> {
    let plan = |products: &[ItemId], order: u64| {
        let goals = products.iter().map(|item| (*item, order));
        goals.fold(content.planner(), Planner::goal).plan().ok()
    };
    let crafts =
        |plan: &Plan| plan.steps().iter().map(PlanStep::times).fold(0, u64::saturating_add);
    // Every craft wakes the other orders of the stockpile.
    let is_small = |plan: &Plan| crafts(plan).saturating_mul(plan.steps().len() as u64) <= EFFORT;
    for order in [ORDER, FEW] {
        if let Some(plan) = plan(&products, order).filter(is_small) {
            return Some((plan, order));
        }
    }
    let priced =
        products.iter().map(|it| (plan(&[*it], FEW).as_ref().map_or(u64::MAX, crafts), *it));
    products = SortedSet::from_iter(priced).into_iter().map(|(_, item)| item).collect();
    loop {
        products.truncate((products.len() * 3 / 4).max(1));
        let found = plan(&products, FEW);
        if products.len() <= 1 || found.as_ref().is_some_and(is_small) {
            return Some((found?, FEW));
        }
    }
}

fn stockpile(content: &Content, plan: &Plan) -> String {
    let (ample, stray) = (|count: u64| count.saturating_mul(2), taken_by_choice(content, plan));
    let raw = Vec::from_iter(
        plan.missing().iter().map(|(item, count)| (item, count.saturating_add(stray))),
    );
    let made = plan.steps().iter().flat_map(PlanStep::outputs).map(|(item, count)| (item, *count));
    let all = made.chain(raw.iter().copied());
    let slots = all.map(|(item, count)| {
        let stack = content.item_id(item).map_or(1, |item| content[item].max_stack());
        ample(count).saturating_add(BUFFER).div_ceil(stack.into())
    });
    let slots = slots.fold(0, u64::saturating_add).min(limits::SLOTS.into());
    let raw = raw.iter().map(|(item, count)| format!("{} {item}", ample(*count)));
    let holds = String::from_iter(raw.map(|amount| format!("  {},\n", quoted(&amount))));
    format!(
        "# Every bench takes from here and puts back here. It starts with raw items to spare.\n\
         [containers.{STOCKPILE}]\nslots = {slots}\nholds = [\n{holds}]\n"
    )
}

/// How many items the plan's lines with a choice take. A craft takes whatever comes first, so all of
/// those may come out of any one raw item, whichever the plan counted on.
fn taken_by_choice(content: &Content, plan: &Plan) -> u64 {
    let mut taken = 0_u64;
    for step in plan.steps() {
        let lines = content.recipe(step.recipe()).into_iter().flat_map(|recipe| &recipe.inputs);
        for line in lines.filter(|line| line.items().len() > 1) {
            taken = taken.saturating_add(line.count.saturating_mul(step.times()));
        }
    }
    taken
}

/// The speed of the kind of bench that serves a station.
fn speed(content: &Content, station: &Name) -> f64 {
    let speed = kind_at(content, station).and_then(|(_, kind)| kind.speed);
    speed.filter(|speed| *speed > 0.0).unwrap_or(1.0)
}

fn benches(content: &Content, plan: &Plan) -> String {
    let stations = SortedMap::from_iter(plan.steps().iter().map(|it| (bench(it), it.station())));
    let tables = stations.iter().enumerate().map(|(place, (bench, station))| {
        let kind = station.and_then(|station| kind_at(content, station));
        let speed = station.map_or(1.0, |station| speed(content, station));
        format!(
            "[benches.{bench}]\n{}at = [{}, {}]\ninput = \"{STOCKPILE}\"\n\
             output = \"{STOCKPILE}\"\nspeed = {speed} # At {} it is twice as quick.\n",
            bench_keys(*station, kind),
            place % 8 * 3,
            place / 8 * 3 + 3,
            2.0 * speed,
        )
    });
    Vec::from_iter(tables).join("\n")
}

fn script(content: &Content, plan: &Plan, ordered: u64) -> String {
    let orders = plan.steps().iter().filter_map(|step| {
        let recipe = content.recipe(step.recipe()).ok()?;
        let product = content[recipe.outputs().first()?.item()].name();
        let order = format!(
            "{{ do = \"keep\", bench = {}, recipe = {}, count = {} }},",
            bench(step),
            quoted(step.recipe()),
            stock(plan, product, ordered),
        );
        Some(format!("  {order}\n"))
    });
    let seconds = plan.seconds().iter().map(|(station, work)| work / speed(content, station));
    let seconds = seconds.fold(1.0, f64::max);
    format!(
        "[script]\nsteps = [\n  # A bench works whenever the stockpile has fewer than `count` of \
         what the recipe makes.\n{}  # About as long as the busiest bench needs.\n  \
         {{ do = \"wait\", seconds = {} }},\n]\n",
        String::from_iter(orders),
        seconds.ceil().min(limits::NUMBER),
    )
}

/// How many of an item to keep: the order, or enough for two crafts of whatever takes most.
fn stock(plan: &Plan, item: &Name, ordered: u64) -> u64 {
    let needs = plan.steps().iter().filter_map(|step| {
        Some(step.inputs().get(item)?.div_ceil(step.times().max(1)).saturating_mul(2))
    });
    let is_tool = || plan.steps().iter().any(|step| step.tools().contains_key(item));
    match needs.max() {
        Some(need) => need.max(BUFFER),
        None if is_tool() => 1,
        None => ordered,
    }
}

/// The name of a step's bench, in quotes.
fn bench(step: &PlanStep) -> String {
    object_name(step.station().map_or("by hand", Name::as_str))
}
