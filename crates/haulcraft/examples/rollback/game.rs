//! The game that the peers play: one economy, one input from each player on each frame.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use ggrs::{Config, Frame, GgrsRequest, PredictDefault};
use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::{ActorId, Craft, Economy, Event, Position};
use serde::{Deserialize, Serialize};

use super::Fallible;

const WORLD: &str = r#"
    items = { ore = { stack = 10 }, ingot = { stack = 10 }, gem = {} }
    recipes.ingot = { seconds = 0.25, inputs = "ore", outputs = ["ingot", { item = "gem", chance = 0.3 }] }
    actor_kinds.player.containers.backpack = { slots = 6, holds = "30 ore" }
    actors = { left = { kind = "player" }, right = { kind = "player", at = [6, 0] } }
    containers.store = { at = [3, 3], role = "storage" }
    robot_kinds.hauler = { speed = 12 }
    robots.bot = { kind = "hauler", at = [3, 0] }
"#;

/// GGRS sends small `Copy` inputs, so each peer turns an input into the same calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Input {
    #[default]
    Nothing,
    Walk(u8),
    Mine,
    Grab,
    Smelt,
}

impl Input {
    /// Stands in for a player at the keys.
    pub fn scripted(player: usize, frame: Frame) -> Self {
        let mut dice = fastrand::Rng::with_seed(frame as u64 * 2 + player as u64);
        match dice.u8(..12) {
            0 => Self::Walk(dice.u8(..7)),
            1 => Self::Mine,
            2 => Self::Grab,
            3 => Self::Smelt,
            _ => Self::Nothing,
        }
    }
}

/// The types that GGRS works with. A snapshot is a clone of the economy.
#[derive(Debug)]
pub struct Haul;

impl Config for Haul {
    type Input = Input;
    /// Inputs are single presses, so the best guess is that there is none.
    type InputPredictor = PredictDefault;
    type State = Economy;
    type Address = SocketAddr;
}

pub struct Game {
    pub economy: Economy,
    players: [ActorId; 2],
    /// The events and the hash of each frame that a rollback may yet take back.
    predicted: BTreeMap<Frame, (Vec<Event>, u64)>,
    /// What a real game would have played and shown.
    pub events: Vec<Event>,
    /// The hash after each confirmed frame.
    pub hashes: Vec<u64>,
    pub rollbacks: u32,
    /// The frames that it sat out, for the other peer to catch up.
    pub waits: u32,
}

impl Game {
    pub fn new() -> Fallible<Self> {
        let document = Loader::new(MemoryFiles::new()).load_from("world.toml", WORLD)?;
        let mut economy = Economy::with_seed(document.content().clone(), 7);
        economy.populate(document.world())?;
        let events = economy.drain_events().collect();
        let players = [economy.find("left")?, economy.find("right")?];
        Ok(Self {
            economy,
            players,
            predicted: BTreeMap::new(),
            events,
            hashes: Vec::new(),
            rollbacks: 0,
            waits: 0,
        })
    }

    pub fn handle(&mut self, requests: Vec<GgrsRequest<Haul>>) -> Fallible<()> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.economy.clone()), Some(self.economy.hash().into()));
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    self.economy = cell.load().ok_or("GGRS lost a snapshot")?;
                    self.predicted.retain(|earlier, _| *earlier < frame);
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.step(inputs.iter().map(|(input, _)| *input))
                }
            }
        }
        Ok(())
    }

    /// One frame is one tick.
    pub fn step(&mut self, inputs: impl IntoIterator<Item = Input>) {
        let frame = self.economy.now() as Frame;
        for (player, input) in self.players.into_iter().zip(inputs) {
            // A refusal changes nothing, and is the same on every peer.
            self.act(player, input).ok();
        }
        self.economy.advance(1);
        // A clone holds the undrained events, and going back to it would raise them again. So they
        // are drained before each snapshot, and wait here until their frame is certain.
        let events = self.economy.drain_events().collect();
        self.predicted.insert(frame, (events, self.economy.hash()));
    }

    fn act(&mut self, player: ActorId, input: Input) -> haulcraft::Result<()> {
        let economy = &mut self.economy;
        match input {
            Input::Nothing => Ok(()),
            Input::Walk(x) => economy.move_actor(player, Position::new([x, 0])?),
            Input::Mine => economy.spawn(economy.actor(player)?.at(), "2 ore").map(drop),
            Input::Grab => economy.pick_up(player, "ore").map(drop),
            Input::Smelt => economy.craft(player, Craft::of("ingot")).map(drop),
        }
    }

    /// Lets out the events of every frame up to this one.
    pub fn confirm(&mut self, frame: Frame) {
        let later = self.predicted.split_off(&(frame + 1));
        for (events, hash) in std::mem::replace(&mut self.predicted, later).into_values() {
            self.events.extend(events);
            self.hashes.push(hash);
        }
    }
}
