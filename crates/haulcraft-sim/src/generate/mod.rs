//! Everything that a seed decides.

mod aim;
mod content;
mod deck;
mod dice;
mod objects;
mod players;
mod updates;

use std::collections::VecDeque;
use std::rc::Rc;

use haulcraft::command::{RemoveStack, StackRef};
use haulcraft::{Command, Economy};
use serde_json::{Value as Json, json};

pub(crate) use self::aim::is_live;
use self::aim::{Aim, sweep, thin_requests};
pub(crate) use self::dice::{Dice, tidy, with};
pub(crate) use self::objects::{ACTORS, JAM};
use crate::case::{Case, Mode, Step};

/// Past this many stacks on the ground, some are removed.
const LITTER: usize = 40;

/// How many live requests the seeds put up with, in turn. A crowd of them is slow to play.
const REQUESTS: [usize; 8] = [2, 2, 3, 3, 4, 4, 8, 24];

/// The steps of one seed, without end.
pub(crate) struct Generator {
    dice: Dice,
    content: Json,
    /// Drawn from again and again, since reading a command costs more than running it.
    deck: Vec<Vec<Step>>,
    aim: Aim,
    next: VecDeque<Step>,
    /// Of every thousand draws.
    waits: u64,
    /// The mean number of draws from one reload to the next.
    reload_every: u64,
    /// Past this many live requests, some are cancelled.
    requests: usize,
    mode: Mode,
}

/// # Panics
/// If the generator wrote something that is no command.
pub(crate) fn command(json: Json) -> Step {
    let json = tidy(json);
    let read = serde_json::from_value::<Command>(json.clone());
    Step::Do(Rc::new(read.unwrap_or_else(|error| panic!("{json} is no command: {error}"))))
}

impl Generator {
    /// With the case that its steps are for, which has none yet.
    pub fn new(seed: u64, cards: usize, reload_every: u64, mode: Mode) -> (Self, Case) {
        let dice = Dice::new(seed);
        let (content, next_content) = (content::content(&dice), content::successor(&dice));
        let case = Case {
            seed,
            mode,
            content,
            next_content,
            settles: dice.percent(50),
            steps: Vec::new(),
        };

        // Each seed leans on other features, and leaves some out: even odds find fewer faults.
        let weighted = deck::SUITS.iter().map(|suit| vec![*suit; dice.pick(&[0, 1, 2, 2, 5])]);
        let suits: Vec<_> = weighted.flatten().chain(deck::STAPLES).collect();
        let card = |_| dice.pick(&suits)(&dice, &case.content).into_iter().map(command).collect();
        let deck = (0..cards).map(card).collect();

        let mut next = VecDeque::from_iter(dice.percent(75).then_some(Step::Seams));
        for (kind, names) in objects::KINDS {
            next.extend(names.split(' ').map(|name| command(objects::create(&dice, kind, name))));
        }
        next.push_back(command(objects::map(&dice)));
        let waits = dice.pick(&[30, 80, 200]);
        let content = case.content.clone();
        let (aim, requests) = (Aim::default(), REQUESTS[seed as usize % REQUESTS.len()]);
        (Self { dice, content, deck, aim, next, waits, reload_every, requests, mode }, case)
    }

    pub fn step(&mut self, economy: &Economy) -> Step {
        loop {
            match self.next.pop_front() {
                Some(step) if self.mode == Mode::Clients => {
                    return players::delegate(&self.dice, economy, step);
                }
                Some(step) => return step,
                None => self.draw(economy),
            }
        }
    }

    fn draw(&mut self, economy: &Economy) {
        let dice = &self.dice;
        if dice.range(1, self.reload_every) == 1 {
            self.next.push_back(Step::Reload { binary: dice.percent(30) });
        }
        match self.mode {
            Mode::Updates if dice.range(1, 2 * self.reload_every) == 1 => {
                self.content = updates::update(dice);
                self.next.push_back(Step::Update(Rc::new(self.content.clone())));
            }
            Mode::Clients if dice.percent(5) => self.next.push_back(players::shuffle(dice)),
            Mode::Clients if dice.percent(3) => self.next.extend(players::queue(dice)),
            _ => {}
        }
        match dice.range(0, 999) {
            0 => self.next.push_back(Step::Seams),
            1..=20 => {
                let stacks = Vec::from_iter(economy.ground().map(|stack| stack.id()));
                let surplus = stacks
                    .iter()
                    .skip(dice.index(LITTER))
                    .take(stacks.len().saturating_sub(LITTER));
                let remove = |id| Step::Do(Rc::new(RemoveStack::new(StackRef::Ground(id)).into()));
                self.next.extend(surplus.copied().map(remove));
                self.next.extend(sweep(dice, economy).map(command));
                self.next.extend(thin_requests(economy, self.requests).into_iter().map(command));
            }
            21..=23 => self.jam(economy.content().ticks_per_second().into()),
            24..=110 => self.next.extend(self.aim.command(dice, economy).map(command)),
            roll if roll <= 110 + self.waits => {
                self.wait(economy.content().ticks_per_second().into())
            }
            _ => self.next.extend(self.deck[dice.index(self.deck.len())].iter().cloned()),
        }
    }

    /// Blocks jobs, and then makes room for them a slot at a time.
    fn jam(&mut self, second: u64) {
        self.next.extend(deck::jam(&self.dice, &self.content).into_iter().map(command));
        self.next.push_back(Step::Wait { ticks: 5 * second, slice: second });
        for slot in [0, 1, 0] {
            let stack = json!({ "container": JAM, "slot": slot });
            self.next.push_back(command(json!({ "do": "remove_stack", "stack": stack })));
            self.wait(second);
        }
    }

    fn wait(&mut self, second: u64) {
        let dice = &self.dice;
        let ticks = match dice.range(0, 99) {
            0 => dice.range(0, 40 * second),
            1..=30 => dice.range(0, 2),
            _ => dice.range(0, 2 * second),
        };
        let slice = dice.range(1 + ticks / 8, ticks + 1);
        self.next.push_back(Step::Wait { ticks, slice });
    }
}
