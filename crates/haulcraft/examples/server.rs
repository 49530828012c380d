//! An authoritative server. Clients send commands and get updates, both as JSON; each keeps a
//! read-only replica of what its player can see. A forged command is refused.

use std::error::Error;

use haulcraft::command::WithinReach;
use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::replica::{Feed, Replica, Sight};
use haulcraft::{ActorId, Command, ContainerId, Economy, ErrorCode, RobotId};

const WORLD: &str = r#"
    items.gem = {}
    containers.chest = { at = [1, 0], role = "storage", holds = "5 gem" }
    actors.ann = { containers.backpack = { slots = 4 } }
    actors.eve = { at = [9, 0], containers.backpack = { slots = 4 } }
    robot_kinds.hauler = { speed = 2 }
    robots.bot = { kind = "hauler", at = [1, 1] }
    ground = [{ at = [5, 4], items = "gem" }]
"#;
const SIGHT: f64 = 20.0;
const REACH: f64 = 2.0;

struct Server {
    economy: Economy,
    /// The server knows who is on each connection; a message cannot claim to be another's.
    connections: Vec<(ActorId, Feed)>,
}

impl Server {
    fn new(players: &[&str]) -> Result<Self, Box<dyn Error>> {
        let document = Loader::new(MemoryFiles::new()).load_from("world.toml", WORLD)?;
        let mut economy = Economy::new(document.content().clone());
        economy.populate(document.world())?;
        economy.install_authority("reach", WithinReach::new(REACH));
        let connect = |name: &&str| economy.find(name).map(|actor| (actor, Feed::new()));
        Ok(Self { connections: players.iter().map(connect).collect::<Result<_, _>>()?, economy })
    }

    /// Gives the code of the refusal, if there is one.
    fn receive(&mut self, connection: usize, message: &str) -> Option<ErrorCode> {
        let Ok(command) = serde_json::from_str::<Command>(message) else {
            return Some(ErrorCode::Invalid);
        };
        let sender = self.connections[connection].0;
        let refusal = self.economy.execute_as(sender, &command).err();
        let answer = refusal.as_ref().map_or("done".into(), ToString::to_string);
        println!("{} sends {message}\n  {answer}", self.economy.label(sender));
        refusal.map(|refusal| refusal.code())
    }

    /// Lets time pass, and gives the message for each connection.
    fn advance(&mut self, ticks: u64) -> Result<Vec<String>, Box<dyn Error>> {
        self.economy.advance(ticks);
        let events: Vec<_> = self.economy.drain_events().collect();
        let mut messages = Vec::new();
        for (actor, feed) in &mut self.connections {
            let sight = Sight::around(&self.economy, *actor, SIGHT, REACH)?;
            messages.push(serde_json::to_string(&feed.update(&self.economy, &sight, &events))?);
        }
        Ok(messages)
    }
}

/// Also run as a test.
pub fn main() -> Result<(), Box<dyn Error>> {
    let mut server = Server::new(&["ann", "eve"])?;
    let mut clients = [Replica::new(), Replica::new()];

    let honest = r#"{"do": "move", "from": "chest", "to": "ann.backpack", "items": "2 gem"}"#;
    assert_eq!(server.receive(0, honest), None);
    for forged in [
        r#"{"do": "add", "to": "eve.backpack", "items": "99 gem"}"#,
        r#"{"do": "move", "from": "chest", "to": "eve.backpack", "items": "gem"}"#,
        r#"{"do": "move", "from": "ann.backpack", "to": "eve.backpack", "items": "gem"}"#,
    ] {
        assert_eq!(server.receive(1, forged), Some(ErrorCode::NotAllowed));
    }

    let bot: RobotId = server.economy.find("bot")?;
    for _ in 0..120 {
        for (client, message) in clients.iter_mut().zip(server.advance(3)?) {
            client.apply(&serde_json::from_str(&message)?)?;
            assert_eq!(client.robot_position(bot, 0.0), Some(server.economy.robot(bot)?.at()));
        }
    }

    let chest: ContainerId = server.economy.find("chest")?;
    let backpack: ContainerId = server.economy.find("ann.backpack")?;
    let gems = clients.map(|client| [chest, backpack].map(|id| client.count(id, "gem")));
    println!("gems in the chest and in ann's backpack: ann sees {:?}, eve {:?}", gems[0], gems[1]);
    assert_eq!(gems, [[4, 2], [0, 0]]);
    Ok(())
}
