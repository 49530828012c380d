//! What a seam may read and do while it runs.

use haulcraft::seams::{Navigator, ShortestPath, Trip, Way};
use haulcraft::{ActorId, Command, Fixed, Query, Value};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Call, Subject, question};
use crate::json::{Table, object, parse};
use crate::{Fault, Result};

impl Call<'_, '_> {
    /// Carries out the request that `word` names, with a JSON table of arguments.
    pub fn request(&mut self, word: &str, arguments: &str) -> Result<Json> {
        let mistake = |error: haulcraft::Error| Fault::Mistake(error.to_string());
        match (word, &self.subject) {
            ("question", _) => Ok(self.question()),
            ("vars", _) => Ok(self.vars()),
            ("map", Subject::Trip(trip)) => Ok(json!(trip.map().map(|map| map.rows()))),
            ("shortest_path", Subject::Trip(trip)) => Ok(shortest_path(trip)),
            ("query", Subject::Command(economy, ..)) => {
                Ok(economy.query(&Query::from_json(arguments).map_err(mistake)?)?)
            }
            ("execute", Subject::Effect(..)) => {
                let command = Command::from_json(arguments).map_err(mistake)?;
                Ok(json!(self.act(|context| context.transaction().execute(&command))?))
            }
            (_, Subject::Effect(..)) => self.request_of_effect(word, &parse(arguments)?),
            _ => Err(self.no_request(word)),
        }
    }

    fn no_request(&self, word: &str) -> Fault {
        format!("`{}` cannot make the request {word:?}", self.ask.word()).into()
    }

    fn request_of_effect(&mut self, word: &str, arguments: &Json) -> Result<Json> {
        let table = |keys| Table::of(arguments, keys);
        Ok(match word {
            "actor" => {
                let actor = self.actor(&table(&["actor"])?)?;
                question::actor(self.effect()?.transaction().actor(actor)?)
            }
            "container" => {
                let container = table(&["container"])?.handle("container")?;
                question::container(self.effect()?.transaction().container(container)?)
            }
            "heal" | "damage" => {
                let table = table(&["amount", "actor"])?;
                let (actor, amount) = (self.actor(&table)?, table.number("amount")?);
                let amount = Fixed::from_f64(amount)
                    .ok_or_else(|| format!("{amount} is no amount of health"))?;
                json!(match word {
                    "heal" => self.effect()?.heal(actor, amount),
                    _ => self.effect()?.damage(actor, amount),
                })
            }
            "give" | "take" => {
                let table = table(&["items", "actor"])?;
                let (actor, items) = (self.actor(&table)?, table.text("items")?);
                json!(self.act(|context| {
                    let mut transaction = context.transaction();
                    let main = transaction.actor(actor)?.main()?;
                    match word {
                        "give" => transaction.add(main, items),
                        _ => transaction.remove(main, items),
                    }
                })?)
            }
            "set_var" => self.set_var(&table(&["key", "value", "of"])?)?,
            "run" => {
                let effect = table(&["effect"])?.text("effect")?;
                json!(self.act(|context| context.run(effect))?)
            }
            "cue" => {
                let table = table(&["kind", "name"])?;
                self.effect()?.cue(&table.text("kind")?.into(), &table.text("name")?.into());
                Json::Null
            }
            "roll" => match table(&["bound"])?.whole("bound")? {
                0 => return Err("no number is below 0".to_owned().into()),
                bound => self.effect()?.roll(bound).into(),
            },
            _ => return Err(self.no_request(word)),
        })
    }

    /// The `actor` that a request names, or else the target.
    fn actor(&mut self, table: &Table<'_>) -> Result<ActorId> {
        if table.get("actor").is_some() {
            return Ok(table.handle("actor")?);
        }
        let target = self.effect()?.target();
        Ok(target.ok_or_else(|| "the effect has no target, so name an `actor`".to_owned())?)
    }

    fn set_var(&mut self, table: &Table<'_>) -> Result<Json> {
        let (key, owner) = (table.text("key")?, table.get("of").map(object).transpose()?);
        let value = table.get("value").map(Value::deserialize).transpose()?;
        self.act(|context| match value {
            Some(value) => context.transaction().set_var(owner, key, value),
            None => context.transaction().remove_var(owner, key),
        })?;
        Ok(Json::Null)
    }
}

/// What the default navigator would answer.
fn shortest_path(trip: &Trip<'_>) -> Json {
    match ShortestPath.way(trip) {
        Ok(Way::Via(corners)) => corners.iter().map(|corner| json!(corner.to_array())).collect(),
        _ => false.into(),
    }
}
