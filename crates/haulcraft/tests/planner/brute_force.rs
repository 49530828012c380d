//! Random small books, against a search that tries everything.

use std::collections::{BTreeMap, BTreeSet};

use haulcraft::defs::ItemDef;
use haulcraft::planner::Plan;
use haulcraft::{Actor, Content, Craft, Economy, Fixed, Recipe, Selection};

use crate::shorthand::def;

const ITEMS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

/// Counts by item index and durability left.
type State = BTreeMap<(usize, u32), u64>;

struct Dice(u64);

impl Dice {
    fn below(&mut self, sides: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % sides
    }

    fn item(&mut self) -> &'static str {
        ITEMS[self.below(ITEMS.len())]
    }

    fn amount(&mut self) -> String {
        format!("{} {}", [1, 1, 1, 2, 2, 3][self.below(6)], self.item())
    }

    fn line(&mut self) -> String {
        let amount = self.amount();
        if self.below(4) == 0 { format!("{amount}|{}", self.item()) } else { amount }
    }

    fn recipe(&mut self, number: usize) -> String {
        let mut inputs: Vec<_> = (0..=self.below(2)).map(|_| self.line()).collect();
        if self.below(5) == 0 {
            inputs.push(format!("{}~{}", ["f", "f", "e|f", "2 f"][self.below(4)], self.below(3)));
        }
        let mut outputs = vec![self.amount()];
        if self.below(3) == 0 {
            outputs.push(self.amount() + ["", "", "?"][self.below(3)]);
        }
        format!("r{number}: {} -> {}", inputs.join(" + "), outputs.join(" + "))
    }
}

struct Case {
    story: String,
    content: Content,
    goal: (usize, u64),
    stock: Vec<u64>,
}

impl Case {
    fn new(seed: u64) -> Self {
        let mut dice = Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let recipes: Vec<_> = (0..2 + dice.below(5)).map(|number| dice.recipe(number)).collect();
        let mut def = def(&recipes.iter().map(String::as_str).collect::<Vec<_>>());
        def = ITEMS.iter().fold(def, |def, item| def.item(*item, ItemDef::new()));
        let remainder = (dice.below(3) == 0).then(|| dice.item());
        if let Some(left) = remainder {
            def = def.item("d", ItemDef::new().remainder(left));
        }
        let durability = dice.below(4) as u32;
        if durability > 0 {
            def = def.item("f", ItemDef::new().durability(durability));
        }
        let goal = (dice.below(ITEMS.len()), 1 + dice.below(6) as u64);
        let stock: Vec<_> = ITEMS.map(|_| [0, 0, 1, 2, 3, 5][dice.below(6)]).into();
        let story = format!(
            "seed {seed}: {recipes:#?}, d leaves {remainder:?}, f lasts {durability}, {goal:?} from {stock:?}"
        );
        Self { story, content: def.build().unwrap(), goal, stock }
    }

    /// With the goal and the stock multiplied by `scale`.
    fn plan(&self, scale: u64) -> haulcraft::Result<Plan> {
        let id = |item: usize| self.content.items()[item].id();
        let planner =
            self.content.planner().work(1_000_000).goal((id(self.goal.0), self.goal.1 * scale));
        let stock = self.stock.iter().enumerate();
        stock.fold(planner, |it, (item, &count)| it.have((id(item), count * scale))).plan()
    }

    fn add(&self, state: &mut State, item: usize, count: u64) {
        let durability = self.content.items()[item].durability().unwrap_or(0);
        *state.entry((item, durability)).or_default() += count;
        state.retain(|_, count| *count > 0);
    }

    /// Every state that one unit can lead to.
    fn craft(&self, recipe: &Recipe, state: &State) -> Vec<State> {
        let inputs = recipe.inputs().iter().map(|line| (line, None));
        let tools = recipe.tools().iter().map(|tool| (tool.selection(), Some(tool.wear())));
        let mut ways = vec![(state.clone(), State::new())];
        for (line, wear) in inputs.chain(tools) {
            for _ in 0..line.count() {
                ways = ways.iter().flat_map(|way| self.take_one(way, line, wear)).collect();
            }
        }
        let finish = |(mut state, back): (State, State)| {
            back.into_iter().for_each(|(kind, count)| *state.entry(kind).or_default() += count);
            for output in recipe.outputs().iter().filter(|output| output.chance() == Fixed::ONE) {
                self.add(&mut state, output.item().index(), output.count());
            }
            state
        };
        ways.into_iter().map(finish).collect()
    }

    fn take_one(
        &self,
        way: &(State, State),
        line: &Selection,
        wear: Option<u32>,
    ) -> Vec<(State, State)> {
        let kinds = way.0.keys().filter(|kind| line.items().iter().any(|it| it.index() == kind.0));
        let take = |&(item, left): &(usize, u32)| {
            let (mut state, mut back) = way.clone();
            state.entry((item, left)).and_modify(|count| *count -= 1);
            state.retain(|_, count| *count > 0);
            match (wear, self.content.items()[item].remainder()) {
                (None, Some(remainder)) => self.add(&mut back, remainder.index(), 1),
                (Some(wear), _) if left == 0 || left > wear => {
                    *back.entry((item, left.saturating_sub(wear))).or_default() += 1;
                }
                _ => {}
            }
            (state, back)
        };
        kinds.map(take).collect()
    }

    fn is_won(&self, state: &State) -> bool {
        state.iter().filter(|it| it.0.0 == self.goal.0).map(|it| it.1).sum::<u64>() >= self.goal.1
    }

    /// Whether a way turns up among the first few hundred states.
    fn has_a_way(&self) -> bool {
        let mut start = State::new();
        self.stock.iter().enumerate().for_each(|(item, &count)| self.add(&mut start, item, count));
        let (mut seen, mut states) = (BTreeSet::new(), vec![start]);
        for next in 0..200 {
            let Some(state) = states.get(next).cloned() else { break };
            let after = self.content.recipes().iter().flat_map(|recipe| self.craft(recipe, &state));
            states.extend(after.filter(|state| seen.insert(state.clone())));
        }
        states.iter().any(|state| self.is_won(state))
    }

    /// Whether an economy that picks the stacks itself carries the plan through.
    fn runs_in_an_economy(&self, plan: &Plan) -> haulcraft::Result<bool> {
        let mut economy = Economy::new(self.content.clone());
        let player = economy.spawn_actor(Actor::named("player").container("bag", 2_000))?;
        let bag = economy.containers().next().unwrap().id();
        plan.supplies().try_for_each(|amount| economy.add(bag, amount).map(drop))?;
        for step in plan.steps() {
            for count in step.batches() {
                economy.craft(player, Craft::of(step.recipe()).count(count))?;
            }
        }
        Ok(economy.container(bag)?.count(self.content.items()[self.goal.0].id())? >= self.goal.1)
    }

    /// Whether some choice of stacks carries the plan through.
    fn runs(&self, plan: &Plan) -> bool {
        let mut start = State::new();
        for (item, &count) in plan.uses().iter().chain(plan.missing()) {
            self.add(&mut start, self.content.item_id(item).unwrap().index(), count);
        }
        let mut states = BTreeSet::from([start]);
        for step in plan.steps() {
            let recipe = self.content.recipe(step.recipe()).unwrap();
            for _ in 0..step.times() {
                states = states.iter().flat_map(|state| self.craft(recipe, state)).collect();
            }
        }
        states.iter().any(|state| self.is_won(state))
    }
}

fn agree(seeds: std::ops::Range<u64>) {
    let (mut unsettled, mut crafted) = (0, 0);
    for seed in seeds.clone() {
        let case = Case::new(seed);
        let plan = case.plan(1).unwrap();
        let stocked = |item: &str| case.stock[case.content.item_id(item).unwrap().index()];
        assert!(plan.uses().iter().all(|(item, &count)| count <= stocked(item)), "{}", case.story);
        assert!(case.runs(&plan), "it does not run: {}\n{plan}", case.story);
        if plan.steps().iter().all(|step| !step.is_contested()) {
            assert_eq!(case.runs_in_an_economy(&plan), Ok(true), "{}\n{plan}", case.story);
        }
        if !plan.missing().is_empty() {
            assert!(!case.has_a_way(), "it misses a way: {}\n{plan}", case.story);
        }
        unsettled += u64::from(!plan.is_complete());
        crafted += u64::from(plan.missing().is_empty() && !plan.steps().is_empty());
    }
    let cases = seeds.end - seeds.start;
    eprintln!("{cases} books: {crafted} crafted from stock, {unsettled} not settled");
    assert!(crafted > cases / 10 && unsettled < cases / 100);
}

#[test]
fn every_plan_runs_and_misses_nothing_if_there_is_a_way() {
    agree(0..800);
}

#[test]
fn a_way_is_still_found_for_a_billion_times_the_goal_and_the_stock() {
    let (mut ways, mut found) = (0, 0);
    for case in (0..300).map(Case::new) {
        let small = case.plan(1).unwrap();
        let large = case.plan(1_000_000_000).unwrap();
        if small.missing().is_empty() {
            assert!(large.missing().is_empty() || !large.is_complete(), "{}\n{large}", case.story);
            ways += 1;
            found += usize::from(large.missing().is_empty());
        }
    }
    eprintln!("{found} of {ways} ways found at scale");
    assert!(found * 100 >= ways * 97);
}

#[test]
#[ignore = "slow without --release"]
fn the_same_holds_for_many_more_books() {
    agree(800..100_000);
}
