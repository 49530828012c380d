//! A first world and script for content that has none.

use super::Scenario;
use crate::base::{Name, SortedMap, SortedSet, limits};
use crate::content::Content;
use crate::planner::{Plan, PlanStep, Planner};

/// How many of each end product are ordered, and the most kinds of them.
const ORDER: u64 = 20;
const PRODUCTS: usize = 50;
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
        let is_used = |item| content.recipes_using(item).next().is_some();
        let firsts = content.recipes().iter().filter_map(|recipe| recipe.outputs().first());
        let products = SortedSet::from_iter(firsts.map(|it| it.item()).filter(|it| !is_used(*it)));
        let goals = products.into_iter().take(PRODUCTS).map(|item| (item, ORDER));
        let plan = goals.fold(content.planner(), Planner::goal).plan().ok()?;
        let mut sections = vec![stockpile(content, &plan), benches(&plan), script(content, &plan)];
        sections.extend(plan.steps().iter().filter_map(|step| waiver(content, step)));
        (!plan.steps().is_empty()).then(|| sections.join("\n"))
    }
}

fn stockpile(content: &Content, plan: &Plan) -> String {
    let ample = |count: u64| count.saturating_mul(2);
    let all = plan.steps().iter().flat_map(PlanStep::outputs).chain(plan.missing());
    let slots = all.map(|(item, count)| {
        let stack = content.item_id(item).map_or(1, |item| content[item].max_stack());
        ample(*count).saturating_add(BUFFER).div_ceil(stack.into())
    });
    let slots = slots.fold(0, u64::saturating_add).min(limits::SLOTS.into());
    let raw = plan.missing().iter().map(|(item, count)| format!("{} {item}", ample(*count)));
    let holds = String::from_iter(raw.map(|amount| format!("  {},\n", quoted(&amount))));
    format!(
        "# Every bench takes from here and puts back here. It starts with raw items to spare.\n\
         [containers.{STOCKPILE}]\nslots = {slots}\nholds = [\n{holds}]\n"
    )
}

fn benches(plan: &Plan) -> String {
    let stations = SortedMap::from_iter(plan.steps().iter().map(|it| (bench(it), it.station())));
    let tables = stations.iter().enumerate().map(|(place, (bench, station))| {
        let station = station.map(|tag| format!("station = {}\n", quoted(tag)));
        format!(
            "[benches.{bench}]\n{}at = [{}, {}]\ninput = \"{STOCKPILE}\"\n\
             output = \"{STOCKPILE}\"\nspeed = 1 # At 2 it is twice as quick.\n",
            station.unwrap_or_default(),
            place % 8 * 3,
            place / 8 * 3 + 3,
        )
    });
    Vec::from_iter(tables).join("\n")
}

fn script(content: &Content, plan: &Plan) -> String {
    let orders = plan.steps().iter().filter_map(|step| {
        let recipe = content.recipe(step.recipe()).ok()?;
        let product = content[recipe.outputs().first()?.item()].name();
        let order = format!(
            "{{ do = \"keep\", bench = {}, recipe = {}, count = {} }},",
            bench(step),
            quoted(step.recipe()),
            stock(plan, product),
        );
        Some(format!("  {order}\n"))
    });
    let seconds = plan.seconds().values().fold(1.0, |most: f64, each| most.max(*each));
    format!(
        "[script]\nsteps = [\n  # A bench works whenever the stockpile has fewer than `count` of \
         what the recipe makes.\n{}  # About as long as the busiest bench needs.\n  \
         {{ do = \"wait\", seconds = {} }},\n]\n",
        String::from_iter(orders),
        seconds.ceil().min(limits::NUMBER),
    )
}

/// A patch that takes away what a recipe asks of a crafter, if it asks anything.
fn waiver(content: &Content, step: &PlanStep) -> Option<String> {
    let recipe = content.recipe(step.recipe()).ok()?;
    let asks = [
        ("cost", !recipe.cost().is_empty()),
        ("level", recipe.level() > 0),
        ("locked", recipe.is_locked()),
    ];
    let keys = Vec::from_iter(asks.iter().filter(|(_, is)| *is).map(|(key, _)| quoted(key)));
    let (name, unset) = (quoted(recipe.name()), keys.join(", "));
    (!keys.is_empty()).then(|| {
        format!("[patch.recipes.{name}] # No player works the bench.\nunset = [{unset}]\n")
    })
}

/// How many of an item to keep: the order, or enough for two crafts of whatever takes most.
fn stock(plan: &Plan, item: &Name) -> u64 {
    let needs = plan.steps().iter().filter_map(|step| {
        Some(step.inputs().get(item)?.div_ceil(step.times().max(1)).saturating_mul(2))
    });
    let is_tool = || plan.steps().iter().any(|step| step.tools().contains_key(item));
    match needs.max() {
        Some(need) => need.max(BUFFER),
        None if is_tool() => 1,
        None => ORDER,
    }
}

/// The name of a step's bench, in quotes.
fn bench(step: &PlanStep) -> String {
    quoted(&step.station().map_or("by hand", Name::as_str).replace(['.', '/'], "_"))
}

/// JSON's strings are TOML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
