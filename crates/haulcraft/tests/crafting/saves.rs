//! Jobs and benches under changed content, and in damaged saves.

use haulcraft::save::AdjustmentKind;
use haulcraft::{Craft, Economy, ErrorCode, JobId, JobState, Save, StockOrder};
use serde_json::{Value, json};

use crate::{count, economy, wait};

const KIND: &str =
    "bench_kinds.kiln = { input.holds = '9 ore', output = {}, fuel.holds = 'coal' }\n";
const RECIPE: &str = "recipes.bake = { seconds = 2, inputs = 'ore', outputs = 'slag' }\n";

/// A kiln that is half-way through the second of three units.
fn busy() -> (Economy, JobId) {
    let mut economy = economy(&format!("{KIND}{RECIPE}benches.b.kind = 'kiln'"));
    let job = economy.craft(None, Craft::of("bake").bench("b").count(3)).unwrap();
    wait(&mut economy, 3.0);
    (economy, job)
}

fn under(text: &str) -> (Economy, JobId, Vec<AdjustmentKind>) {
    let (mut busy, job) = busy();
    let report = busy.set_content(economy(text).content().clone()).unwrap();
    (busy, job, report.iter().map(|adjustment| adjustment.kind()).collect())
}

#[test]
fn a_job_of_a_changed_or_lost_recipe_is_refunded() {
    for recipe in [&RECIPE.replace("'ore'", "'2 ore'"), ""] {
        let (economy, job, report) = under(&format!("{KIND}{recipe}"));
        assert_eq!(report, [AdjustmentKind::Refunded]);
        assert_eq!(economy.job(job).unwrap().state(), JobState::Cancelled);
        assert_eq!(count(&economy, "b.input", "ore"), 8);
    }
}

#[test]
fn a_job_follows_its_renamed_recipe() {
    let renamed = RECIPE.replace("bake", "fire");
    let (mut economy, job, report) =
        under(&format!("{KIND}{renamed}renames.recipes.bake = 'fire'"));
    wait(&mut economy, 1.0);
    assert_eq!((economy.job(job).unwrap().done(), report), (2, vec![AdjustmentKind::Renamed]));
}

#[test]
fn a_bench_of_a_lost_kind_is_inert_until_the_kind_returns() {
    let (mut inert, job, report) = under(RECIPE);
    assert_eq!(report, [AdjustmentKind::Inert]);
    wait(&mut inert, 9.0);
    assert_eq!(inert.job(job).unwrap().reason(), Some(ErrorCode::Inert));
    inert.set_content(busy().0.content().clone()).unwrap();
    wait(&mut inert, 1.0);
    assert_eq!(inert.job(job).unwrap().done(), 2);
}

#[test]
fn work_and_fuel_are_rescaled_to_another_tick_rate() {
    let (economy, job, report) = under(&format!("ticks_per_second = 10\n{KIND}{RECIPE}"));
    assert_eq!(report, [AdjustmentKind::Rescaled]);
    assert_eq!(economy.job(job).unwrap().ticks_left(), Some(30));
    assert_eq!(economy.benches().next().unwrap().burn_ticks_left(), 20);
}

/// The JSON pointer of everything in `value`.
fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Object(map) => {
            map.iter().for_each(|(key, v)| pointers(v, format!("{at}/{key}"), found))
        }
        Value::Array(list) => {
            list.iter().zip(0..).for_each(|(v, i)| pointers(v, format!("{at}/{i}"), found))
        }
        _ => {}
    }
    found.push(at);
}

#[test]
fn a_damaged_save_is_refused_or_sound() {
    let (mut economy, _) = busy();
    economy.keep(economy.find("b").unwrap(), StockOrder::of("bake", 9).supply(1)).unwrap();
    wait(&mut economy, 0.0);
    let whole: Value = serde_json::from_str(&economy.save().to_json()).unwrap();
    let (mut all, mut refused) = (Vec::new(), 0);
    pointers(&whole["state"]["crafting"], "/state/crafting".into(), &mut all);
    for pointer in &all {
        for bad in
            [json!(0), json!(-1), json!(u64::MAX), json!(null), json!([]), json!("completed")]
        {
            let (mut damaged, mut trial) = (whole.clone(), economy.clone());
            *damaged.pointer_mut(pointer).unwrap() = bad;
            match Save::read(damaged.to_string().as_bytes()).and_then(|save| trial.load(&save)) {
                Ok(_) => wait(&mut trial, 9.0),
                Err(_) => refused += 1,
            }
        }
    }
    assert!((all.len()..all.len() * 6).contains(&refused), "{refused} of {} places", all.len());
}
