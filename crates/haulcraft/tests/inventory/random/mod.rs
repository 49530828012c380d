//! Random operations, on an economy and on a naive model, with equal results.
//!
//! `HAULCRAFT_GAMES=500 cargo test --test inventory random` plays more games.

mod dice;
mod model;
mod operation;
mod real;

use std::collections::BTreeSet;

use fastrand::Rng;
use haulcraft::{Actor, Economy, ErrorCode};

use self::dice::Dice;
use self::model::{Model, Outcome, Rules, require};
use self::operation::{Operation, Want};
use self::real::Handles;
use crate::fixture::{CONTENT, at};
use crate::mirror::Mirror;

struct Game {
    rng: Rng,
    economy: Economy,
    model: Model,
    handles: Handles,
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut economy = Economy::new(CONTENT.clone());
        let mut model = Model { health: [100; 2], ..Model::default() };
        let packs = [Rules::slots(70), Rules { max_weight: Some(60), ..Rules::slots(5) }];
        let actors = packs.map(|rules| {
            let actor = Actor::new().health(100).container("backpack", rules.definition());
            model.create(rules, Some(0));
            economy.spawn_actor(actor).unwrap()
        });
        let packs = actors.map(|id| economy.actor(id).unwrap().main().unwrap());
        let handles = Handles { actors, bins: (0..).zip(packs).collect(), ground: [].into() };
        let mut game = Self { rng: Rng::with_seed(seed), economy, model, handles };
        (0..5).for_each(|_| game.create());
        game
    }

    fn dice(&mut self) -> Dice<'_> {
        Dice { rng: &mut self.rng, model: &self.model, handles: &self.handles }
    }

    fn create(&mut self) {
        let (rules, x) = (dice::rules(&mut self.rng), self.rng.i32(0..4));
        let id = self.economy.spawn_container(rules.definition().at(at(x))).unwrap();
        self.handles.bins.insert(self.model.create(rules, Some(x)), id);
    }

    fn destroy(&mut self, bin: usize) -> [Outcome; 2] {
        let x = self.model.bin(bin).and_then(|bin| bin.x.ok_or(ErrorCode::WrongState));
        let naive = x.map(|x| self.model.dismantle(Some(bin), x));
        let real = self.economy.destroy(self.handles.bins[&bin]).map_err(|error| error.code());
        [real, naive].map(|outcome| outcome.map(|()| 0))
    }

    fn configure(&mut self, bin: usize) -> [Outcome; 2] {
        let new = Rules { first_slot_accepts: None, ..dice::rules(&mut self.rng) };
        println!("configure {bin}: {new:?}");
        let naive = require(self.model.bin(bin).is_ok(), ErrorCode::StaleHandle).map(|()| {
            let rules = &mut self.model.edit(bin).rules;
            rules.max_weight = new.max_weight.or(rules.max_weight);
            (rules.accepts, rules.cap) = (new.accepts.or(rules.accepts), new.cap.or(rules.cap));
            rules.cold = new.cold;
        });
        let real = self.economy.configure_container(self.handles.bins[&bin], new.restrictions());
        [real.map_err(|error| error.code()), naive].map(|outcome| outcome.map(|()| 0))
    }

    /// The economy's outcome and the model's, and whether the state must be as it was.
    fn step(&mut self) -> ([Outcome; 2], bool) {
        let (bin, ticks) = (self.dice().bin(), self.rng.u64(..45));
        match self.rng.u8(..100) {
            0 => self.create(),
            1 if bin > 1 => return (self.destroy(bin), false),
            2 | 3 => return (self.configure(bin), false),
            9 | 10 => {
                println!("reload");
                self.economy.load(&self.economy.save()).unwrap();
                return ([Ok(0); 2], true);
            }
            4..=8 => {
                println!("wait {ticks}");
                self.economy.advance(ticks);
                self.model.wait(ticks);
            }
            _ => {
                let operation = self.dice().operation(0);
                println!("{operation:?}");
                // Committed even if refused: each call must undo itself.
                let run = self.economy.transaction(|tx| Ok(self.handles.run(tx, &operation)));
                let real = run.and_then(|real| real).map_err(|error| error.code());
                let dry = matches!(operation, Operation::DryRun(_));
                return ([real, self.model.apply(&operation)], dry);
            }
        }
        ([Ok(0); 2], false)
    }

    fn compare_queries(&mut self) {
        let (bin, goods) = (self.dice().bin(), self.dice().goods());
        let Ok(view) = self.economy.container(self.handles.bins[&bin]) else { return };
        assert_eq!(view.count(goods.filter).unwrap(), self.model.live(bin).count(goods.filter));
        let room = self.model.room(bin, &Want { count: 1 << 40, ..goods }.pile(), &self.model);
        assert_eq!(view.room_for(goods.amount()).unwrap(), room, "room in {bin} for {goods:?}");
    }
}

#[test]
fn random_operations_give_what_a_naive_model_gives() {
    let games = std::env::var("HAULCRAFT_GAMES").map_or(5, |games| games.parse().unwrap());
    let mut met = BTreeSet::new();
    for seed in 0..games {
        println!("seed {seed}");
        let (mut game, mut mirror) = (Game::new(seed), Mirror::default());
        for _ in 0..250 {
            let before = game.economy.clone();
            let ([real, naive], dry) = game.step();
            assert_eq!(real, naive, "seed {seed}");
            if real.is_err() || dry {
                assert_eq!(game.economy.hash(), before.hash());
            }
            met.extend(real.err());
            game.economy.audit().unwrap();
            game.handles.compare(&game.economy, &game.model);
            game.compare_queries();
            mirror.follow(&mut game.economy);
        }
    }
    use ErrorCode::*;
    for code in [NotAccepted, OverLimit, TooHeavy, NoSpace, Cycle, MissingItems, StaleHandle] {
        assert!(met.contains(&code), "no operation was refused with {code}");
    }
}
