//! The limits on a player's command, which keep any one of them short.

use std::borrow::Cow;

use super::mention::Mention;
use super::{Batch, Command, Craft, StackRef};
use crate::base::{Error, Name, Ref, Result, limits};
use crate::content::{Content, Recipe};
use crate::crafting::WhenFull;
use crate::economy::Economy;

/// Refuses a command that is too long, before anything is looked up for it.
pub(super) fn check_size(command: &Command) -> Result<()> {
    let (mut unread, mut steps, mut mentions) = (vec![command], 0, 0);
    while let Some(command) = unread.pop() {
        let mut mentioned = Vec::new();
        if let Some(fields) = command.of_a_player() {
            fields.mentions("", &mut mentioned);
        }
        for (_, mention) in mentioned {
            if let Mention::Step(step) = mention {
                unread.push(step);
                steps += 1;
            } else {
                mentions += 1;
            }
            let length = text(mention).map_or(0, |text| text.len());
            at_most("steps in a client's command", steps, limits::CLIENT_STEPS)?;
            at_most("things that a client's command names", mentions, limits::CLIENT_MENTIONS)?;
            at_most("bytes in a client's name", length, limits::CLIENT_NAME)?;
        }
    }
    Ok(())
}

fn at_most(what: &'static str, count: usize, limit: usize) -> Result<()> {
    if count > limit { Err(Error::limit(what, limit as u64)) } else { Ok(()) }
}

fn text(mention: Mention<'_>) -> Option<&Name> {
    match mention {
        Mention::Name(name)
        | Mention::Actor(Ref::Name(name))
        | Mention::Container(Ref::Name(name))
        | Mention::Bench(Ref::Name(name))
        | Mention::Robot(Ref::Name(name))
        | Mention::Pickup(Ref::Name(name))
        | Mention::Job(Ref::Name(name))
        | Mention::Stack(StackRef::Path(name))
        | Mention::Stack(StackRef::Slot { container: Ref::Name(name), .. }) => Some(name),
        Mention::Amount(amount) => Some(&amount.item),
        _ => None,
    }
}

/// Refuses a craft of too many units, and holds `"max"` to the most that a player may ask for.
pub(super) fn bound_batch<'a>(economy: &Economy, command: &'a Command) -> Result<Cow<'a, Command>> {
    let Command::Craft(craft) = command else { return Ok(Cow::Borrowed(command)) };
    let Some(recipe) = economy.content().known_recipe(&craft.recipe) else {
        return Ok(Cow::Borrowed(command));
    };
    let most = most_units(economy.content(), recipe, craft);
    match craft.count {
        Some(Batch::Units(units)) if units > most => {
            Err(Error::limit("units in this craft of a client's", most))
        }
        Some(Batch::Max) if craft.largest(economy) > most => {
            Ok(Cow::Owned(craft.clone().count(most).into()))
        }
        _ => Ok(Cow::Borrowed(command)),
    }
}

/// One unit is always allowed, since its size is the content's doing.
fn most_units(content: &Content, recipe: &Recipe, craft: &Craft) -> u64 {
    let outputs = recipe.outputs.iter().map(|output| (output.item, output.count()));
    let remainders = recipe.inputs.iter().filter_map(|line| {
        let remainder = line.items().iter().find_map(|item| content[*item].remainder)?;
        Some((remainder, line.count))
    });
    let stacks = (outputs.chain(remainders))
        .map(|(item, count)| count.div_ceil(content[item].stack.into()))
        .fold(0, u64::saturating_add);
    let drops = craft.when_full == Some(WhenFull::Drop);
    let allowed = if drops { limits::CLIENT_DROPS } else { limits::CLIENT_STACKS };
    (allowed / stacks.max(1)).max(1)
}
