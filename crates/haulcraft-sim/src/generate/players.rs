//! Players of several teams, and the commands that they send.

use std::rc::Rc;

use haulcraft::{Command, Economy};
use serde_json::{Value as Json, json};

use super::command;
use super::content::RECIPES;
use super::dice::Dice;
use super::objects::{self, ACTORS, BENCHES, CHESTS, ROBOTS};
use crate::case::Step;

/// The host's doing: it gives something a team, or moves it.
pub fn shuffle(dice: &Dice) -> Step {
    let kinds = [("actor", ACTORS), ("bench", BENCHES), ("container", CHESTS), ("robot", ROBOTS)];
    let (kind, names) = dice.pick(&kinds);
    let team = dice.pick(&["red", "blue", ""]);
    command(
        json!({ "do": "configure", kind: dice.word(names), "team": team, "at": dice.maybe(50, dice.point()) }),
    )
}

/// Two players queue at one bench, and one tries to get ahead.
pub fn queue(dice: &Dice) -> Vec<Step> {
    let (bench, recipe) = (dice.word(BENCHES), dice.word(RECIPES));
    let craft = || {
        let (actor, job) = (dice.word(ACTORS), dice.word("j0 j1 j2"));
        let from = objects::reference(dice);
        json!({ "do": "craft", "bench": bench, "recipe": recipe, "actor": actor, "job": job, "from": dice.maybe(20, from), "wait_for_room": true })
    };
    let reorder = json!({ "do": "reorder", "job": dice.word("j0 j1 j2"), "place": 0 });
    [craft(), craft(), craft(), reorder].map(command).into()
}

/// Has a player send most of what players may, and some of what only the host may.
pub fn delegate(dice: &Dice, economy: &Economy, step: Step) -> Step {
    let Step::Do(command) = &step else { return step };
    let is_hosts =
        command.touches(economy).is_err_and(|e| e.code() == haulcraft::ErrorCode::NotAllowed);
    if !dice.percent(if is_hosts { 4 } else { 80 }) {
        return step;
    }
    let written = json!(**command);
    let own = ACTORS.split(' ').find(|actor| written["actor"] == *actor);
    let sender = own.filter(|_| dice.percent(85)).unwrap_or(dice.word(ACTORS));
    let slip = dice.percent(6).then(|| misspelt(dice, &written)).flatten();
    Step::Send { sender, command: slip.map_or(command.clone(), Rc::new) }
}

fn misspelt(dice: &Dice, written: &Json) -> Option<Command> {
    let text = written.to_string();
    let names = objects::KINDS.iter().flat_map(|(_, names)| names.split(' '));
    let name = dice.among(names.filter(|name| text.contains(&format!("\"{name}"))))?;
    serde_json::from_str(&text.replace(&format!("\"{name}"), &format!("\"{name}x"))).ok()
}
