//! The workshop scenario in plain Rust. It prints the hash that the other languages must reach too.

use std::error::Error;
use std::time::Duration;

use haulcraft::command::{Authority, Verdict, WithinReach};
use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::replay::{Recorder, Recording};
use haulcraft::replica::{Feed, Replica, Sight};
use haulcraft::save::Export;
use haulcraft::seams::{
    Condition, CraftContext, CraftModifier, CraftVerdict, Decorator, Effect, EffectContext,
    Factors, Finished, Flow, Navigator, Registry, SeamError, Trip, Way,
};
use haulcraft::{
    ActorId, Clock, Command, ContainerId, ContainerView, Data, Economy, ErrorCode, Fixed, Item,
    Position, Save, Stack,
};
use serde_json::{Value as Json, json};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

/// Heals by its amount, and gives from 1 to 6 gold and a log.
struct Blessing(Fixed);

impl Effect for Blessing {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        let target = context.target().ok_or("nobody to bless")?;
        context.heal(target, self.0);
        let gold = 1 + context.roll(6);
        let mut transaction = context.transaction();
        transaction.credit(target, "gold", gold)?;
        let backpack = transaction.actor(target)?.main()?;
        Ok(transaction.add(backpack, "log")?)
    }
}

/// Takes its fee in health beforehand and in gold afterwards.
struct Toll(Fixed);

impl Decorator for Toll {
    fn before(&self, context: &mut EffectContext<'_>) -> Result<Flow, SeamError> {
        context.damage(context.target().ok_or("nobody to pay")?, self.0);
        Ok(Flow::Run)
    }

    fn after(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        let target = context.target().ok_or("nobody to pay")?;
        Ok(context.transaction().debit(target, "gold", self.0.to_f64() as u64)?)
    }
}

/// The target lacks at least so much health.
struct Hurt(Fixed);

impl Condition for Hurt {
    fn holds(&self, context: &mut EffectContext<'_>) -> Result<bool, SeamError> {
        let target = context.target_view().ok_or("nobody to look at")?;
        let (health, most) = target.health().zip(target.max_health()).ok_or("it has no health")?;
        Ok(most.to_f64() - health.to_f64() >= self.0.to_f64())
    }
}

/// Swords take half the time, and are marked.
struct Master;

impl CraftModifier for Master {
    fn factors(&self, craft: CraftContext<'_>) -> Result<Factors, SeamError> {
        Ok(Factors::default().time(if *craft.recipe().name() == "sword" { 0.5 } else { 1.0 }))
    }

    fn finish(&self, output: &Finished<'_>, data: &mut Data) -> Result<(), SeamError> {
        if *output.recipe().name() == "sword" {
            data.insert("quality".into(), 3.into());
        }
        Ok(())
    }
}

/// First along y, then along x.
struct Streets;

impl Navigator for Streets {
    fn way(&self, trip: &Trip<'_>) -> Result<Way, SeamError> {
        Ok(Way::Via(vec![Position::new([trip.from().x(), trip.to().y()])?]))
    }
}

/// Players may only use things.
struct Referee;

impl Authority for Referee {
    fn judge(&self, _: &Economy, _: ActorId, command: &Command) -> Result<Verdict, SeamError> {
        Ok(if command.word() == "use" {
            Verdict::Allow
        } else {
            Verdict::Refuse("hands off".into())
        })
    }
}

fn loader() -> Loader<'static> {
    let files = MemoryFiles::new()
        .with("workshop.toml", include_str!("workshop.toml"))
        .with("workshop_mod.toml", include_str!("workshop_mod.toml"));
    let kinds = Registry::new()
        .effect("blessing", |fields| Blessing(fields.number("amount")))
        .decorator("toll", |fields| Toll(fields.number("fee")))
        .condition("hurt", |fields| Hurt(fields.number("hurt")));
    Loader::new(files).registry(kinds)
}

fn install_seams(economy: &mut Economy) {
    economy.install_router("armoury", |_: CraftContext<'_>, item: &Item| {
        Ok((*item.name() == "sword").then(|| "rack".into()))
    });
    economy.install_validator("guild", |craft: CraftContext<'_>| {
        Ok(match craft.recipe().name().as_str() {
            "sword" => CraftVerdict::AtMost(2, "the guild allows two".into()),
            _ => CraftVerdict::Allow,
        })
    });
    economy.install_modifier("master", Master);
    economy.install_rule("tidy", |chest: ContainerView<'_>, _: &Stack| Ok(4 - chest.count("log")?));
    economy.install_navigator("streets", Streets);
    economy.install_authority("referee", Referee);
    economy.install_authority("reach", WithinReach::new(3.0));
}

fn command(fields: Json) -> Command {
    Command::from_json(&fields.to_string()).expect("it is a command")
}

/// Plays the first half, and gives its recording.
fn work(economy: &mut Economy) -> Fallible<String> {
    let forge = |recipe: &str, count: u32| {
        command(json!({
            "do": "craft", "actor": "player", "recipe": recipe, "station": "forge", "count": count
        }))
    };
    let mut recorder = Recorder::start(economy).check_every(60);
    let plan = economy.content().planner().goal("4 ingot").plan()?;
    let ore = format!("{} ore", plan.missing()["ore"]);
    recorder.execute(
        economy,
        &command(json!({ "do": "add", "to": "player.backpack", "items": ore })),
    )?;
    recorder.execute(economy, &forge("ingot", 4))?;
    recorder.advance(economy, 300);
    let three = recorder.execute(economy, &forge("sword", 3));
    assert_eq!(three.map_err(|error| error.code()), Err(ErrorCode::Rejected));
    recorder.execute(economy, &forge("sword", 2))?;
    recorder
        .execute(economy, &command(json!({ "do": "spawn", "at": [-3, 4], "items": "5 log" })))?;

    let mut clock = Clock::new(60);
    for frame in 0..100 {
        let to = [f64::from(frame) / 8.0, -2.0];
        recorder.execute(
            economy,
            &command(json!({ "do": "move_actor", "actor": "player", "to": to })),
        )?;
        recorder.advance(economy, clock.ticks(Duration::from_secs_f64(1.0 / 32.0)));
    }
    Ok(recorder.finish(economy).to_text())
}

/// The chest leaves and comes back, and a client sees what it holds.
fn move_and_show_the_chest(economy: &mut Economy) -> Fallible {
    let export = economy.export([economy.find::<ContainerId>("chest")?])?;
    economy.import(&Export::read(&export.to_bytes())?)?;
    let chest: ContainerId = economy.find("chest")?;

    let (mut sight, mut replica) = (Sight::new(), Replica::new());
    sight.open(chest);
    replica.apply(&Feed::new().update(economy, &sight, &[]))?;
    assert_eq!(replica.count(chest, "log"), 4);
    Ok(())
}

fn main() -> Fallible {
    let document = loader().load("workshop.toml")?;
    let mut economy = Economy::with_seed(document.content().clone(), 7);
    install_seams(&mut economy);
    let (mut again, mut later) = (economy.clone(), economy.clone());
    economy.populate(document.world()).map_err(|problem| document.locate(&problem))?;
    Recording::read(work(&mut economy)?.as_bytes())?.replay(&mut again)?;
    assert_eq!(again.hash(), economy.hash());

    later.load(&Save::read_within(&economy.save().to_bytes(), 10_000_000)?)?;
    let player: ActorId = later.find("player")?;
    let craft = command(json!({ "do": "craft", "actor": "player", "recipe": "ingot" }));
    let charm = command(json!({ "do": "use", "actor": "player", "item": "charm" }));
    assert!(
        later.execute_as(player, &craft).is_err_and(|why| why.to_string().contains("hands off"))
    );
    later.execute_as(player, &charm)?;
    later.set_content(
        loader().content("workshop_mod.toml").load("workshop.toml")?.content().clone(),
    )?;
    later.advance(1200);
    // The player is no longer hurt enough, so this one gives no log.
    later.execute_as(player, &charm)?;

    let count = |name, item| later.container(later.find::<ContainerId>(name)?)?.count(item);
    assert_eq!((count("player.rack", "#weapon")?, count("player.backpack", "log")?), (2, 1));
    move_and_show_the_chest(&mut later)?;
    println!("{:016x}", later.hash());
    Ok(())
}
