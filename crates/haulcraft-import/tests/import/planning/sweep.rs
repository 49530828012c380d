//! Plans every craftable item, and runs the plan in an economy that holds only its supplies.

use std::time::{Duration, Instant};

use haulcraft::{Actor, Content, ContentDef, Craft, Economy, Item, Plan};
use serde_json::{Value, json};

use super::games::{file, game};

/// Enough slots for the supplies and for all that is made, were nothing used up.
fn slots(content: &Content, plan: &Plan) -> u32 {
    let made = plan.steps().iter().flat_map(|step| step.outputs());
    let stacks = plan.uses().iter().chain(plan.missing()).chain(made).map(|(item, count)| {
        count.div_ceil(content[content.item_id(item).unwrap()].max_stack().into())
    });
    (2 * stacks.sum::<u64>() + 100).try_into().unwrap()
}

fn run(content: &Content, plan: &Plan, goal: &Item) -> haulcraft::Result<u64> {
    let mut economy = Economy::new(content.clone());
    let player =
        economy.spawn_actor(Actor::named("player").container("bag", slots(content, plan)))?;
    let bag = economy.containers().next().unwrap().id();
    plan.supplies().try_for_each(|amount| economy.add(bag, amount).map(drop))?;
    for step in plan.steps() {
        let each = content.ticks(content.recipe(step.recipe())?.seconds().to_f64())?;
        for count in step.batches() {
            let craft = Craft::of(step.recipe()).count(count).at(step.station().unwrap());
            economy.craft(player, craft)?;
            economy.advance(each * count + 1);
        }
    }
    economy.container(bag)?.count(goal.id())
}

/// Plans in `content`, and runs in `world`, every `stride`th craftable item.
fn sweep(name: &str, content: &Content, world: &Content, stride: usize) {
    let craftable = |item: &&Item| content.recipes_making(item.id()).next().is_some();
    let (mut slowest, mut planned, mut crafted) = ((Duration::ZERO, ""), 0, 0);
    for item in content.items().iter().filter(craftable).step_by(stride) {
        let start = Instant::now();
        let plan = content.planner().goal(item.id()).plan();
        slowest = slowest.max((start.elapsed(), item.name()));
        let plan = plan.unwrap_or_else(|error| panic!("{}: {error}", item.name()));
        assert!(plan.is_complete() && plan.steps().iter().all(|it| !it.is_contested()), "{plan}");
        let held = run(world, &plan, item).unwrap_or_else(|error| panic!("{plan}\n{error}"));
        assert!(held >= 1, "{plan}");
        planned += 1;
        crafted +=
            usize::from(!plan.missing().contains_key(item.name()) || !plan.steps().is_empty());
    }
    eprintln!("{name}: {planned} planned, {crafted} of them crafted; slowest {slowest:?}");
    assert!(crafted * 4 >= planned * 3, "too many goals were merely listed as missing");
}

fn sweep_as_imported(name: &str, stride: usize) {
    game(name).inspect(|content| sweep(name, content, content, stride));
}

/// Its plans run to billions of crafts, so its economy has no craft times, no stack limits and no
/// luck. A batch then costs the same whatever its count.
fn sweep_pyanodons(stride: usize) {
    let Some(text) = file("pysalf") else { return };
    let mut quick: Value = serde_json::from_str(&text).unwrap();
    for item in quick["items"].as_object_mut().unwrap().values_mut() {
        item["stack"] = json!(u32::MAX);
    }
    for recipe in quick["recipes"].as_object_mut().unwrap().values_mut() {
        recipe["seconds"] = json!(0);
        let has_inputs = recipe.get("inputs").is_some();
        let outputs = recipe.get_mut("outputs").and_then(Value::as_array_mut);
        outputs.into_iter().filter(|_| has_inputs).for_each(|it| it.retain(Value::is_string));
    }
    let [content, quick] = [serde_json::from_str(&text), serde_json::from_value(quick)]
        .map(|def: Result<ContentDef, _>| def.unwrap().build().unwrap());
    sweep("pysalf", &content, &quick, stride);
}

/// Plans each `stride`th item from a stock of things that its makers, and theirs, can take.
fn sweep_with_stock(name: &str, stride: usize) {
    let Some(content) = game(name) else { return };
    let (mut slowest, mut planned, mut unsettled) = ((Duration::ZERO, ""), 0, 0);
    let mut state = 7_u64;
    let mut below = |sides: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % sides
    };
    for item in content.items().iter().step_by(stride) {
        let mut related = vec![item.id()];
        let mut planner = content.planner().goal((item.id(), 3));
        for _ in 0..20 {
            let makers = content.recipes_making(related[below(related.len())]);
            let inputs: Vec<_> =
                makers.flat_map(|it| it.inputs()).flat_map(|it| it.items()).collect();
            if let Some(&&input) =
                inputs.get(below(inputs.len().max(1))).filter(|it| ***it != item.id())
            {
                related.push(input);
                planner = planner.have((input, below(6) as u64));
            }
        }
        let start = Instant::now();
        let plan = planner.plan().unwrap();
        slowest = slowest.max((start.elapsed(), item.name()));
        if plan.steps().iter().all(|step| !step.is_contested()) {
            let held = run(&content, &plan, item).unwrap_or_else(|error| panic!("{plan}\n{error}"));
            assert!(held >= 3, "{plan}");
        }
        planned += 1;
        unsettled += usize::from(!plan.is_complete());
    }
    eprintln!("{name} from stock: {planned} planned, {unsettled} not settled; slowest {slowest:?}");
    assert!(unsettled * 20 <= planned);
}

#[test]
fn a_sample_of_plans_from_a_random_stock_yield_their_items() {
    sweep_with_stock("minecraft", 53);
}

#[test]
#[ignore = "slow without --release"]
fn every_plan_from_a_random_stock_yields_its_item() {
    sweep_with_stock("minecraft", 1);
    sweep_with_stock("2.0", 1);
    sweep_with_stock("spa", 3);
}

#[test]
fn every_minecraft_plan_yields_its_item() {
    sweep_as_imported("minecraft", 1);
}

#[test]
fn a_sample_of_factorio_plans_yield_their_items() {
    for name in ["1.1", "2.0", "spa"] {
        sweep_as_imported(name, 17);
    }
}

#[test]
fn a_sample_of_pyanodons_plans_yield_their_items() {
    sweep_pyanodons(1_600);
}

#[test]
#[ignore = "slow without --release"]
fn every_factorio_plan_yields_its_item() {
    for name in ["1.1", "2.0", "spa"] {
        sweep_as_imported(name, 1);
    }
}

#[test]
#[ignore = "slow without --release"]
fn every_pyanodons_plan_yields_its_item() {
    sweep_pyanodons(1);
}
