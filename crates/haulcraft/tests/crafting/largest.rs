//! The largest batch and the matching of lines, against brute force.

use haulcraft::{ActorId, Craft, Economy, ErrorCode, JobState};

use crate::economy;

/// A seeded stream of small numbers.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: u64) -> u64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % sides
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.roll(choices.len() as u64) as usize]
    }

    fn amounts(&mut self, choices: &[&str]) -> String {
        let lines =
            (0..=self.roll(3)).map(|_| format!("'{} {}',", 1 + self.roll(3), self.pick(choices)));
        format!("[{}]", String::from_iter(lines))
    }
}

fn random_workshop(dice: &mut Dice) -> (Economy, ActorId) {
    let items = String::from_iter(["a", "b", "c", "d"].map(|name| {
        let (stack, weight) = (1 + dice.roll(7), dice.roll(4));
        let more = dice.pick(&["", "", "", ", remainder = 'd'", ", size = [2, 1]"]);
        format!("items.{name} = {{ stack = {stack}, weight = {weight}{more} }}\n")
    }));
    let inputs = dice.amounts(&["a", "b", "a|b", "b|c", "a|b|c"]);
    let (outputs, factor) = (dice.amounts(&["a", "c", "d"]), dice.pick(&["1", "1", "0.6", "1.5"]));
    let shape = dice.pick(&["slots = 3", "slots = 5", "slots = 8", "grid = [3, 3]"]);
    let rule = dice.pick(&["", "", ", max_weight = 25", ", limits = '9 a|d'"]);
    let mut economy = economy(&format!(
        "{items}recipes.r = {{ inputs = {inputs}, outputs = {outputs} }}
         modifiers = [{{ output = {factor} }}]
         actors.p.containers = {{ backpack = {{ {shape}{rule} }}, side.slots = 2 }}"
    ));
    for _ in 0..8 {
        let to = economy.find(dice.pick(&["p.backpack", "p.backpack", "p.side"])).unwrap();
        let amount = format!("{} {}", 1 + dice.roll(9), dice.pick(&["a", "b", "c"]));
        economy.add_partial(to, amount).unwrap();
    }
    let player = economy.find("p").unwrap();
    (economy, player)
}

/// Hall's condition: every set of lines has enough of the items that any of them takes.
fn inputs_suffice(economy: &Economy, units: u64) -> bool {
    let lines = economy.content().recipe("r").unwrap().inputs();
    (1..1_u32 << lines.len()).all(|set| {
        let chosen =
            || lines.iter().zip(0..).filter(|(_, bit)| set >> bit & 1 == 1).map(|(line, _)| line);
        let items = economy.content().items().iter().map(|item| item.id());
        let usable = items.filter(|item| chosen().any(|line| line.items().contains(item)));
        usable.map(|item| economy.total(item).unwrap()).sum::<u64>()
            >= chosen().map(|line| line.count() * units).sum()
    })
}

#[test]
fn the_largest_batch_is_the_largest_that_is_accepted() {
    let (mut dice, mut gaps) = (Dice(7), 0);
    for round in 0..300 {
        let (economy, player) = random_workshop(&mut dice);
        let [first, second] = [["side", "backpack"], ["backpack", "side"]][round % 2];
        let request = Craft::of("r").from(first).from(second);
        let is_grid =
            economy.container(economy.find("p.backpack").unwrap()).unwrap().grid().is_some();
        let mut accepted = Vec::new();
        for units in 1.. {
            let mut trial = economy.clone();
            let refusal = trial.craft(player, request.clone().count(units)).err().map(|e| e.code());
            let suffice = inputs_suffice(&economy, units);
            assert_eq!(refusal != Some(ErrorCode::MissingItems), suffice, "round {round}");
            if !suffice {
                break;
            }
            // Units arrive one by one, so in a grid they may pack otherwise than all at once.
            let mut real = economy.clone();
            let job = real.craft(player, request.clone().count(units).wait_for_room()).unwrap();
            let fits = real.job(job).unwrap().state() == JobState::Completed;
            assert!(is_grid || fits == refusal.is_none(), "round {round}, {units} units");
            accepted.extend(refusal.is_none().then_some(units));
        }
        let largest = accepted.last().copied().unwrap_or(0);
        assert_eq!(economy.preflight(player, &request).unwrap().max, largest, "round {round}");
        gaps += usize::from(largest > accepted.len() as u64);
    }
    assert!(gaps >= 3, "only {gaps} rounds had a batch that fits above one that does not");
}

#[test]
fn outputs_that_weigh_what_inputs_do_are_not_searched_unit_by_unit() {
    let mut economy = economy(
        "items = { sand = { stack = 4000000000, weight = 0.25 }, glass = { stack = 4000000000, weight = 0.25 } }
         recipes.melt = { inputs = 'sand', outputs = 'glass' }
         containers.pile.holds = '5 sand'
         actors.p.containers.backpack = { max_weight = 1000000000, holds = '3999999997 sand' }",
    );
    let (player, request) =
        (economy.find("p").unwrap(), Craft::of("melt").from("pile").from("backpack"));
    assert_eq!(economy.preflight(Some(player), &request).unwrap().max, 3);
    economy.remove(economy.find("pile").unwrap(), "2 sand").unwrap();
    assert_eq!(economy.preflight(Some(player), &request).unwrap().max, 4_000_000_000);
}
