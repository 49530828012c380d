//! A server's feeds, each with the events that it has yet to tell.

use haulcraft::replica::{Feed, Sight};
use haulcraft::{Economy, Event};
use serde_json::json;

use crate::Result;
use crate::json::{Table, parse};

/// A feed that is never updated keeps no more events than this. Its replica stays exact without.
const MOST_UNTOLD: usize = 1 << 16;

#[derive(Debug)]
struct Client {
    number: u64,
    feed: Feed,
    untold: Vec<Event>,
}

/// The feeds of one economy, by the numbers that the host has for them.
#[derive(Debug, Default)]
pub struct Feeds {
    clients: Vec<Client>,
    opened: u64,
}

impl Feeds {
    /// Opens a feed, whose first update is a snapshot, and gives its number.
    pub fn open(&mut self) -> u64 {
        self.opened += 1;
        self.clients.push(Client { number: self.opened, feed: Feed::new(), untold: Vec::new() });
        self.opened
    }

    fn index(&self, number: u64) -> Result<usize> {
        let found = self.clients.iter().position(|client| client.number == number);
        Ok(found.ok_or_else(|| format!("this economy has no open feed {number}"))?)
    }

    /// Forgets a feed.
    pub fn close(&mut self, number: u64) -> Result {
        self.clients.swap_remove(self.index(number)?);
        Ok(())
    }

    /// Makes a feed's next update a snapshot.
    pub fn restart(&mut self, number: u64) -> Result {
        let index = self.index(number)?;
        self.clients[index].feed.restart();
        Ok(())
    }

    /// Must be shown each event that is drained from the economy.
    pub fn note(&mut self, event: &Event) {
        for client in self.clients.iter_mut().filter(|client| client.untold.len() < MOST_UNTOLD) {
            client.untold.push(event.clone());
        }
    }

    /// The text to send to a feed's client, who sees what `sight` says.
    pub fn update(&mut self, number: u64, economy: &Economy, sight: &str) -> Result<String> {
        let (index, sight) = (self.index(number)?, read_sight(economy, sight)?);
        let Client { feed, untold, .. } = &mut self.clients[index];
        let update = feed.update(economy, &sight, untold);
        untold.clear();
        Ok(json!(update).to_string())
    }
}

fn read_sight(economy: &Economy, text: &str) -> Result<Sight> {
    let written = parse(text)?;
    let table = Table::of(&written, &["around", "radius", "reach", "see", "open", "hide"])?;
    let mut sight = Sight::new();
    if ["around", "radius", "reach"].iter().any(|key| table.get(key).is_some()) {
        let (radius, reach) = (table.number("radius")?, table.number("reach")?);
        sight = Sight::around(economy, table.handle("around")?, radius, reach)?;
    }
    for id in table.objects("see")? {
        sight.see(id);
    }
    for id in table.objects("open")? {
        sight.open(id);
    }
    for id in table.objects("hide")? {
        sight.hide(id);
    }
    Ok(sight)
}
