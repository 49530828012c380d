//! Makes fractional amounts whole while keeping what a recipe yields for each input and second.

use super::Flow;
use crate::book::{Amount, Recipe};

/// Up to this factor, a recipe is scaled until it has no fractions.
const MODEST: u32 = 100;

/// No recipe is scaled further.
const MOST: u32 = 10_000;

/// The relative error that counts as noise: a little more than that of a 32-bit float.
const NOISE: f64 = 1e-7;

/// The relative error allowed in an input that no factor makes whole.
const ROUGH: f64 = 1e-4;

const MAX_SECONDS: f64 = 1e9;

pub(super) struct Scaled {
    pub recipe: Recipe,
    pub factor: u32,
    /// An amount is off by more than noise.
    pub rounded: bool,
}

pub(super) fn scale(flow: &Flow) -> Result<Scaled, &'static str> {
    let factor = factor(flow).ok_or("an input is too small a fraction to make whole")?;
    let times = f64::from(factor);
    let mut recipe = Recipe { seconds: flow.seconds * times, ..Recipe::default() };
    if recipe.seconds > MAX_SECONDS {
        return Err("it takes more than 1,000,000,000 seconds");
    }
    let mut rounded = false;
    for (item, amount) in &flow.inputs {
        rounded |= !is_whole(amount * times, NOISE);
        recipe.inputs.push(Amount::new(count((amount * times).round())?, item));
    }
    for (item, amount) in &flow.outputs {
        let (whole, chance) = split(amount * times);
        rounded |= (whole + chance - amount * times).abs() > amount * times * NOISE;
        if whole > 0.0 {
            recipe.outputs.push(Amount::new(count(whole)?, item));
        }
        if chance > 0.0 {
            recipe.outputs.push(Amount { chance: Some(chance), ..Amount::new(1, item) });
        }
    }
    Ok(Scaled { recipe, factor, rounded })
}

fn factor(flow: &Flow) -> Option<u32> {
    let whole = |side: &[(String, f64)], factor: u32, error: f64| {
        side.iter().all(|(_, amount)| is_whole(amount * f64::from(factor), error))
    };
    let exact = |&k: &u32| whole(&flow.inputs, k, NOISE) && whole(&flow.outputs, k, NOISE);
    (1..=MODEST).find(exact).or_else(|| {
        // An input cannot be left to chance, so only factors that make all of them whole will do.
        let first_from = |least: u32| {
            let find = |error| (least..=MOST).find(|&k| whole(&flow.inputs, k, error));
            find(NOISE).or_else(|| find(ROUGH))
        };
        first_from(until_certain(flow)).or_else(|| first_from(1))
    })
}

/// The least factor at which the recipe gains one of each product for certain, so that a planner
/// can reach them all. Products too rare for any factor have no say.
fn until_certain(flow: &Flow) -> u32 {
    let gains = flow.outputs.iter().map(|(item, amount)| amount - flow.takes(item));
    gains
        .filter(|&gain| gain > 0.0)
        .map(|gain| ((1.0 - NOISE) / gain).ceil())
        .filter(|&factor| factor <= f64::from(MOST))
        .fold(1.0, f64::max) as u32
}

fn is_whole(amount: f64, error: f64) -> bool {
    (amount - amount.round()).abs() <= amount * error
}

/// The certain part, and the chance of one more in the six decimals that content has.
fn split(amount: f64) -> (f64, f64) {
    if is_whole(amount, NOISE) {
        return (amount.round(), 0.0);
    }
    let millionths = (amount * 1e6).round().max(1.0);
    ((millionths / 1e6).floor(), millionths % 1e6 / 1e6)
}

fn count(whole: f64) -> Result<u32, &'static str> {
    if whole <= f64::from(u32::MAX) {
        Ok(whole as u32)
    } else {
        Err("an amount is above 4,294,967,295")
    }
}
