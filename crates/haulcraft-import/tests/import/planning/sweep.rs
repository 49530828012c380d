//! Plans every craftable item, and runs the plan in an economy that holds only its supplies.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use haulcraft::defs::ContentDef;
use haulcraft::planner::Plan;
use haulcraft::{Content, Item};
use serde_json::{Value, json};

use super::games::{file, game};
use super::running::{Pace, Workshop, jobs};

/// A Pyanodons plan of more jobs than this is run [`Pace::OnLoan`].
const MOST_JOBS: u64 = 50_000;

/// What became of one goal.
struct Trial<'a> {
    item: &'a str,
    planning: Duration,
    running: Duration,
    jobs: u64,
    pace: Pace,
    /// False if the plan only lists the goal as missing.
    crafted: bool,
    fault: Option<String>,
}

fn obtain(world: &Content, plan: &Plan, pace: Pace, item: &str, count: u64) -> Result<(), String> {
    let shop = Workshop::supplied(world, plan).and_then(|shop| shop.run(plan, pace));
    let held = shop.and_then(|shop| shop.count(item)).map_err(|error| error.to_string())?;
    if held >= count { Ok(()) } else { Err(format!("the plan yields {held} of {count}")) }
}

fn trial<'a>(content: &Content, world: &Content, item: &'a Item, most_jobs: u64) -> Trial<'a> {
    let start = Instant::now();
    let plan = content.planner().goal(item.id()).plan();
    let (planning, item) = (start.elapsed(), item.name());
    let jobs = plan.as_ref().map_or(0, jobs);
    let pace = if jobs > most_jobs { Pace::OnLoan } else { Pace::JobByJob };
    let crafted = plan.as_ref().is_ok_and(|plan| !plan.steps().is_empty());
    let fault = match plan {
        Err(error) => Some(format!("no plan: {error}")),
        Ok(plan) if !plan.is_complete() => Some("the search did not finish".into()),
        Ok(plan) if plan.steps().iter().any(|it| it.is_contested()) => Some("contested".into()),
        Ok(plan) => obtain(world, &plan, pace, item, 1).err(),
    };
    Trial { item, planning, running: start.elapsed() - planning, jobs, pace, crafted, fault }
}

/// Plans in `content`, and runs in `world`, every `stride`th craftable item, on every core.
fn sweep(name: &str, content: &Content, world: &Content, stride: usize, most_jobs: u64) {
    let craftable = |item: &&Item| content.recipes_making(item.id()).next().is_some();
    let goals: Vec<_> = content.items().iter().filter(craftable).step_by(stride).collect();
    let (waiting, trials) = (Mutex::new(goals.iter()), Mutex::new(Vec::new()));
    let next = || waiting.lock().unwrap().next();
    let work = || {
        while let Some(item) = next() {
            let trial = trial(content, world, item, most_jobs);
            if let Some(fault) = &trial.fault {
                eprintln!("{name}: FAILED {}: {fault}", trial.item);
            }
            let mut trials = trials.lock().unwrap();
            trials.push(trial);
            if trials.len() % 100 == 0 {
                eprintln!("{name}: {} of {}", trials.len(), goals.len());
            }
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(work)));
    judge(name, trials.into_inner().unwrap());
}

fn judge(name: &str, mut trials: Vec<Trial<'_>>) {
    trials.sort_by_key(|it| (it.jobs, it.item));
    let lent: Vec<_> = trials.iter().filter(|it| it.pace == Pace::OnLoan).collect();
    lent.iter().for_each(|it| eprintln!("{name}: on loan: {}, {} jobs", it.item, it.jobs));
    let failed: Vec<_> = trials.iter().filter(|it| it.fault.is_some()).map(|it| it.item).collect();
    let (goals, crafted) = (trials.len(), trials.iter().filter(|it| it.crafted).count());
    eprintln!(
        "{name}: {} of {goals} obtained; {crafted} crafted, {} of them on loan; {} only gathered",
        goals - failed.len(),
        lent.len(),
        goals - crafted,
    );
    eprintln!(
        "{name}: planning took {:.1?} and running {:.1?}; slowest plan {:.1?}",
        trials.iter().map(|it| it.planning).sum::<Duration>(),
        trials.iter().map(|it| it.running).sum::<Duration>(),
        trials.iter().map(|it| (it.planning, it.item)).max().unwrap(),
    );
    assert!(failed.is_empty(), "not obtained: {failed:?}");
    assert!(crafted * 4 >= goals * 3, "too many goals were merely listed as missing");
}

fn sweep_as_imported(name: &str, stride: usize) {
    game(name).inspect(|content| sweep(name, content, content, stride, u64::MAX));
}

/// Its plans run to billions of crafts, so its economy has no craft times, no stack limits and no
/// luck. A job then costs little more whatever its count.
fn sweep_pyanodons(stride: usize) {
    let Some(text) = file("pysalf") else { return };
    let mut quick: Value = serde_json::from_str(&text).unwrap();
    for item in quick["items"].as_object_mut().unwrap().values_mut() {
        item["stack"] = json!(u32::MAX);
    }
    for recipe in quick["recipes"].as_object_mut().unwrap().values_mut() {
        recipe["seconds"] = json!(0);
        let outputs = recipe.get_mut("outputs").and_then(Value::as_array_mut);
        outputs.into_iter().for_each(|it| it.retain(Value::is_string));
    }
    let [content, quick] = [serde_json::from_str(&text), serde_json::from_value(quick)]
        .map(|def: Result<ContentDef, _>| def.unwrap().build().unwrap());
    sweep("pysalf", &content, &quick, stride, MOST_JOBS);
}

/// Plans each `stride`th item from a stock of things that its makers, and theirs, can take.
/// A plan with a contested step cannot be run blindly, so it is named, and counted against a cap.
fn sweep_with_stock(name: &str, stride: usize, most_contested: usize) {
    let Some(content) = game(name) else { return };
    let (mut slowest, mut planned, mut unsettled) = ((Duration::ZERO, ""), 0, 0);
    let mut contested = Vec::new();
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
            obtain(&content, &plan, Pace::JobByJob, item.name(), 3)
                .unwrap_or_else(|fault| panic!("{plan}\n{fault}"));
        } else {
            contested.push(item.name());
        }
        planned += 1;
        unsettled += usize::from(!plan.is_complete());
    }
    eprintln!("{name} from stock: {planned} planned, {unsettled} not settled; slowest {slowest:?}");
    eprintln!("{name} from stock: {} contested, so not run: {contested:?}", contested.len());
    assert!(unsettled * 20 <= planned);
    assert!(contested.len() <= most_contested);
}

#[test]
fn a_sample_of_plans_from_a_random_stock_yield_their_items() {
    sweep_with_stock("minecraft", 53, 5);
}

#[test]
#[ignore = "slow without --release"]
fn every_plan_from_a_random_stock_yields_its_item() {
    sweep_with_stock("minecraft", 1, 40);
    sweep_with_stock("2.0", 1, 0);
    sweep_with_stock("spa", 3, 0);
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
