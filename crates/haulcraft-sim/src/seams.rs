//! One seam of each trait. Each fails, or changes its answer, while a var of the economy is set.

use haulcraft::seams::{
    CraftContext, CraftModifier, CraftVerdict, Factors, Finished, Navigator, SeamError, SeamToken,
    ShortestPath, Trip, Way,
};
use haulcraft::{ContainerId, ContainerView, Data, Economy, Item, Ref, Stack};

pub const SWITCHES: [&str; 8] = [
    "rule_fails",
    "rule_refuses",
    "router_fails",
    "router_diverts",
    "validator_fails",
    "modifier_fails",
    "navigator_fails",
    "navigator_refuses",
];

fn works(vars: &Data, switch: &'static str) -> Result<(), SeamError> {
    if vars.contains_key(switch) { Err(switch.into()) } else { Ok(()) }
}

fn rule(container: ContainerView<'_>, stack: &Stack) -> Result<u64, SeamError> {
    works(container.economy_vars(), "rule_fails")?;
    let refuses = container.economy_vars().contains_key("rule_refuses");
    Ok(if refuses && container.content()[stack.item()].has_tag("ore") { 0 } else { u64::MAX })
}

fn router(craft: CraftContext<'_>, item: &Item) -> Result<Option<Ref<ContainerId>>, SeamError> {
    works(craft.vars(), "router_fails")?;
    let diverts = craft
        .crafter_vars()
        .into_iter()
        .chain([craft.vars()])
        .any(|vars| vars.contains_key("router_diverts"));
    Ok(diverts.then(|| if item.max_stack() > 1 { "c1" } else { "belt" }.into()))
}

fn validator(craft: CraftContext<'_>) -> Result<CraftVerdict, SeamError> {
    works(craft.bench_vars().unwrap_or(craft.vars()), "validator_fails")?;
    Ok(CraftVerdict::AtMost(5, "five at a time".into()))
}

struct Quality;

impl CraftModifier for Quality {
    fn factors(&self, _: CraftContext<'_>) -> Result<Factors, SeamError> {
        Ok(Factors::default().time(1.1))
    }

    fn finish(&self, output: &Finished<'_>, data: &mut Data) -> Result<(), SeamError> {
        works(output.vars(), "modifier_fails")?;
        if output.roll() < 0.2 {
            data.insert("grade".into(), "fine".into());
        }
        Ok(())
    }
}

struct Maze;

impl Navigator for Maze {
    fn way(&self, trip: &Trip<'_>) -> Result<Way, SeamError> {
        works(trip.vars(), "navigator_fails")?;
        let refuses =
            trip.vars().contains_key("navigator_refuses") && trip.to().to_array()[0] > 4.0;
        if refuses { Ok(Way::NoPath) } else { ShortestPath.way(trip) }
    }
}

/// Installs them all, or removes those that `tokens` stand for.
pub fn toggle(economy: &mut Economy, tokens: &mut Vec<SeamToken>) {
    if tokens.is_empty() {
        tokens.extend([
            economy.install_rule("picky", rule),
            economy.install_router("diverter", router),
            economy.install_validator("rationing", validator),
            economy.install_modifier("quality", Quality),
            economy.install_navigator("maze", Maze),
        ]);
    } else {
        for token in tokens.drain(..) {
            economy.uninstall(token);
        }
    }
}
