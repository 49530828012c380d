//! Runs a plan in an economy that holds only its supplies.

use haulcraft::planner::{Plan, PlanStep};
use haulcraft::{Actor, ActorId, ContainerId, Content, Craft, Economy, Result, limits};

/// What to do with a step that reuses a catalyst or a seed, and so takes job after job.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    JobByJob,
    /// Lends the bag enough of what is reused to run the step's middle jobs as one, then takes the
    /// loan back. The first and last full jobs get no loan. Each job changes the bag alike, so if
    /// those two can be paid for, so can all between. This needs content without luck.
    OnLoan,
}

/// Fewer jobs than this leave no middle worth a loan.
const FEW: u64 = 8;

/// How many jobs the plan takes.
pub fn jobs(plan: &Plan) -> u64 {
    plan.steps().iter().map(|step| step.times().div_ceil(batch(step))).sum()
}

fn batch(step: &PlanStep) -> u64 {
    step.batches().next().unwrap()
}

/// Enough slots for the supplies, all that is made and any loan, were nothing used up.
fn slots(content: &Content, plan: &Plan) -> u32 {
    let made = plan.steps().iter().flat_map(|step| step.outputs());
    let stacks = plan.uses().iter().chain(plan.missing()).chain(made).map(|(item, count)| {
        count.div_ceil(content[content.item_id(item).unwrap()].max_stack().into())
    });
    (2 * stacks.sum::<u64>() + 100).min(limits::SLOTS.into()) as u32
}

pub struct Workshop<'a> {
    content: &'a Content,
    economy: Economy,
    player: ActorId,
    bag: ContainerId,
}

impl<'a> Workshop<'a> {
    /// A player whose bag holds the plan's supplies.
    pub fn supplied(content: &'a Content, plan: &Plan) -> Result<Self> {
        let mut economy = Economy::new(content.clone());
        economy.subscribe([]);
        let player =
            economy.spawn_actor(Actor::named("player").container("bag", slots(content, plan)))?;
        let bag = economy.containers().next().unwrap().id();
        plan.supplies().try_for_each(|amount| economy.add(bag, amount).map(drop))?;
        Ok(Self { content, economy, player, bag })
    }

    pub fn run(mut self, plan: &Plan, pace: Pace) -> Result<Self> {
        for step in plan.steps() {
            if pace == Pace::OnLoan && step.times() / batch(step) >= FEW {
                self.run_on_loan(step)?;
            } else {
                step.batches().try_for_each(|count| self.craft(step, count))?;
            }
        }
        Ok(self)
    }

    pub fn count(&self, item: &str) -> Result<u64> {
        self.economy.container(self.bag)?.count(self.content.item_id(item)?)
    }

    fn craft(&mut self, step: &PlanStep, count: u64) -> Result<()> {
        let each = self.content.ticks(self.content.recipe(step.recipe())?.seconds().to_f64())?;
        let craft = Craft::of(step.recipe()).count(count).at(step.station().unwrap());
        self.economy.craft(self.player, craft)?;
        self.economy.advance(each * count + 1);
        Ok(())
    }

    fn run_on_loan(&mut self, step: &PlanStep) -> Result<()> {
        let (batch, odd) = (batch(step), step.times() % batch(step));
        let middle = step.times() - 2 * batch - odd;
        let mut loan = Vec::new();
        for (item, taken) in step.inputs().iter().filter(|it| step.outputs().contains_key(it.0)) {
            loan.push((self.content.item_id(item)?, taken / step.times() * middle));
        }
        self.craft(step, batch)?;
        loan.iter().try_for_each(|&lent| self.economy.add(self.bag, lent).map(drop))?;
        self.craft(step, middle)?;
        loan.iter().try_for_each(|&lent| self.economy.remove(self.bag, lent).map(drop))?;
        [batch, odd].into_iter().filter(|&it| it > 0).try_for_each(|it| self.craft(step, it))
    }
}

/// Each unit gives back its sieve and some of its acid.
fn refinery() -> (Content, Plan) {
    let content = Content::from_toml(
        r#"
        items = { ore = {}, acid = {}, sieve = {}, metal = {} }

        [recipes.leach]
        station = "vat"
        inputs = ["2 ore", "5 acid", "sieve"]
        outputs = ["metal", "3 acid", "sieve"]
        "#,
    )
    .unwrap();
    let plan = content.planner().goal("41 metal").plan().unwrap();
    assert!(jobs(&plan) >= FEW);
    (content, plan)
}

#[test]
fn a_loan_leaves_the_bag_as_job_after_job_does() {
    let (content, plan) = refinery();
    for pace in [Pace::JobByJob, Pace::OnLoan] {
        let shop = Workshop::supplied(&content, &plan).unwrap().run(&plan, pace).unwrap();
        let held = ["ore", "acid", "sieve", "metal"].map(|item| shop.count(item).unwrap());
        assert_eq!(held, [0, 3, 1, 41]);
    }
}

#[test]
fn a_loan_does_not_hide_that_the_supplies_are_one_short() {
    let (content, plan) = refinery();
    for item in ["ore", "acid", "sieve"] {
        let mut shop = Workshop::supplied(&content, &plan).unwrap();
        shop.economy.remove(shop.bag, item).unwrap();
        assert!(shop.run(&plan, Pace::OnLoan).is_err(), "{item}");
    }
}
