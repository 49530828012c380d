//! The six seams that are installed in an economy.

use haulcraft::command::{Authority, Verdict, WithinReach};
use haulcraft::seams::{
    ContainerRule, CraftContext, CraftModifier, CraftValidator, CraftVerdict, Factors, Finished,
    Navigator, OutputRouter, SeamError, SeamToken, ShortestPath, Trip, Way,
};
use haulcraft::{ActorId, Command, ContainerId, ContainerView, Data, Economy, Item, Ref, Stack};
use serde::Deserialize;

use super::{Ask, Call, Code, Subject, answer};

/// Installs a host's code as the seam that `seam` names.
pub fn install(
    economy: &mut Economy,
    seam: &str,
    name: &str,
    code: Code,
) -> crate::Result<SeamToken> {
    let code = Installed(code);
    Ok(match seam {
        "router" => economy.install_router(name, code),
        "validator" => economy.install_validator(name, code),
        "modifier" => economy.install_modifier(name, code),
        "rule" => economy.install_rule(name, code),
        "navigator" => economy.install_navigator(name, code),
        "authority" => economy.install_authority(name, code),
        _ => {
            let known = "router, validator, modifier, rule, navigator or authority";
            return Err(format!("an economy takes a {known}, not {seam:?}").into());
        }
    })
}

/// Installs the library's own authority.
pub fn install_within_reach(
    economy: &mut Economy,
    name: &str,
    reach: f64,
) -> crate::Result<SeamToken> {
    if reach.is_nan() || reach < 0.0 {
        return Err(format!("a reach must be a number from 0 up, not {reach}").into());
    }
    Ok(economy.install_authority(name, WithinReach::new(reach)))
}

struct Installed(Code);

impl OutputRouter for Installed {
    fn route(
        &self,
        craft: CraftContext<'_>,
        item: &Item,
    ) -> Result<Option<Ref<ContainerId>>, SeamError> {
        answer::route(&Call::run(&self.0, Ask::Route, Subject::Craft(craft, Some(item)))?)
    }
}

impl CraftValidator for Installed {
    fn validate(&self, craft: CraftContext<'_>) -> Result<CraftVerdict, SeamError> {
        answer::craft_verdict(&Call::run(&self.0, Ask::Validate, Subject::Craft(craft, None))?)
    }
}

impl CraftModifier for Installed {
    fn factors(&self, craft: CraftContext<'_>) -> Result<Factors, SeamError> {
        answer::factors(&Call::run(&self.0, Ask::Factors, Subject::Craft(craft, None))?)
    }

    fn finish(&self, output: &Finished<'_>, data: &mut Data) -> Result<(), SeamError> {
        let answer = Call::run(&self.0, Ask::Finish, Subject::Output(output, data))?;
        if !answer.is_null() {
            *data = Data::deserialize(&answer)?;
        }
        Ok(())
    }
}

impl ContainerRule for Installed {
    fn allows(&self, container: ContainerView<'_>, stack: &Stack) -> Result<u64, SeamError> {
        answer::room(&Call::run(&self.0, Ask::Allows, Subject::Entry(container, stack))?)
    }
}

impl Navigator for Installed {
    fn way(&self, trip: &Trip<'_>) -> Result<Way, SeamError> {
        let answer = Call::run(&self.0, Ask::Way, Subject::Trip(trip))?;
        if answer.is_null() { ShortestPath.way(trip) } else { answer::way(&answer, trip) }
    }

    fn reaches(&self, trip: &Trip<'_>) -> Result<bool, SeamError> {
        let answer = Call::run(&self.0, Ask::Reaches, Subject::Trip(trip))?;
        if answer.is_null() {
            Ok(self.way(trip)? != Way::NoPath)
        } else {
            answer::flag(&answer, true)
        }
    }
}

impl Authority for Installed {
    fn judge(
        &self,
        economy: &Economy,
        sender: ActorId,
        command: &Command,
    ) -> Result<Verdict, SeamError> {
        let subject = Subject::Command(economy, sender, command);
        answer::verdict(&Call::run(&self.0, Ask::Judge, subject)?)
    }
}
