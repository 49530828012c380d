//! Plays a base, and judges it by what lies in its containers.

use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::scenario::{Options, Scenario};
use haulcraft::{Economy, Save};

use super::{Base, Fit};
use crate::check::liveness::all_is_sorted;
use crate::failure::{Failure, Verdict};
use crate::generate::Dice;

/// How often the tight base is saved and loaded while it works.
const RELOADS: u64 = 12;

fn deliveries(economy: &Economy) -> u64 {
    economy.robots().map(|robot| robot.deliveries()).sum()
}

impl Base {
    /// Checks that both fits reach the goal and fall quiet, that requests reach it too, and that
    /// loads change nothing.
    ///
    /// # Errors
    /// The first check that fails, and the fit that it failed in.
    pub fn check(&self) -> Result<(), (Fit, Failure)> {
        let play = |fit, reloads| self.play(fit, reloads).map_err(|failure| (fit, failure));
        play(Fit::Roomy, false)?;
        self.play_requests().map_err(|failure| (Fit::Tight, Failure::of("requests", failure)))?;
        match play(Fit::Tight, false)? == play(Fit::Tight, true)? {
            true => Ok(()),
            false => {
                Err((Fit::Tight, Failure::of("reload", "saving and loading changed the outcome")))
            }
        }
    }

    /// Returns the hash at the end of the script.
    fn play(&self, fit: Fit, reloads: bool) -> Verdict<u64> {
        let scenario =
            Scenario::load_from(&Loader::new(MemoryFiles::new()), "base.json", self.scenario(fit))
                .map_err(|error| Failure::of("design", error))?;
        let mut run =
            scenario.start(Options::new()).map_err(|error| Failure::of("design", error))?;
        let (dice, rate) =
            (Dice::new(self.seed), u64::from(run.economy().content().ticks_per_second()));
        // The script ends with the long wait for the goal, and then its checks.
        while run.results().len() + 1 + self.checks() < scenario.steps().len() {
            run.step(|_, _| {});
        }
        for _ in 0..if reloads { RELOADS } else { 0 } {
            run.economy().audit().map_err(|error| Failure::of("audit", error))?;
            let saved = Save::read(run.economy().save().to_json().as_bytes());
            let loaded = saved.and_then(|saved| run.economy_mut().load(&saved));
            loaded.map_err(|error| Failure::of("reload", error))?;
            run.play(dice.range(1, 10 * rate), |_, _| {});
        }
        run.finish(|_, _| {});
        let (hash, mut economy) = (run.economy().hash(), run.economy().clone());
        for (item, count) in self.goal() {
            let stacks = economy.containers().flat_map(|container| container.stacks());
            let made = stacks.filter(|(_, stack)| *economy.content()[stack.item()].name() == *item);
            let made: u64 = made.map(|(_, stack)| stack.count()).sum();
            ensure!(made == count, "jam", "it made {made} of {count} {item}");
        }
        ensure!(run.is_ok(), "design", "{:?}", run.results().iter().find(|result| !result.is_ok()));
        falls_quiet(&mut economy)?;
        Ok(hash)
    }
}

pub(super) fn falls_quiet(economy: &mut Economy) -> Verdict {
    let rate = u64::from(economy.content().ticks_per_second());
    // By then the last perishable has rotted and been cleared.
    economy.advance(3600 * rate);
    let before =
        (deliveries(economy), economy.ground().map(|stack| stack.id()).collect::<Vec<_>>());
    economy.advance(600 * rate);
    let after = (deliveries(economy), economy.ground().map(|stack| stack.id()).collect());
    ensure!(before == after, "quiet", "robots go on hauling after all is done");
    all_is_sorted(economy)?;
    economy.audit().map_err(|error| Failure::of("audit", error))
}
