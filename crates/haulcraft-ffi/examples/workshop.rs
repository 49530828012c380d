//! The workshop scenario in plain Rust. It prints the hash that C, C# and Lua must reach too.

use std::error::Error;
use std::time::Duration;

use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::seams::{CraftContext, CraftVerdict, Effect, EffectContext, Registry, SeamError};
use haulcraft::{
    ActorId, Clock, ContainerId, Craft, Economy, ErrorCode, Fixed, Item, Position, Save,
};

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

fn loader() -> Loader<'static> {
    let files = MemoryFiles::new()
        .with("workshop.toml", include_str!("workshop.toml"))
        .with("workshop_mod.toml", include_str!("workshop_mod.toml"));
    let blessing = Registry::new().effect("blessing", |fields| Blessing(fields.number("amount")));
    Loader::new(files).registry(blessing)
}

fn main() -> Result<(), Box<dyn Error>> {
    let document = loader().load("workshop.toml")?;
    let mut economy = Economy::with_seed(document.content().clone(), 7);
    economy.install_router("armoury", |_: CraftContext<'_>, item: &Item| {
        Ok((*item.name() == "sword").then(|| "rack".into()))
    });
    economy.install_validator("guild", |craft: CraftContext<'_>| {
        Ok(match craft.recipe().name().as_str() {
            "sword" => CraftVerdict::AtMost(2, "the guild allows two".into()),
            _ => CraftVerdict::Allow,
        })
    });
    let mut later = economy.clone();
    economy.populate(document.world()).map_err(|problem| document.locate(&problem))?;
    let player: ActorId = economy.find("player")?;

    economy.add(economy.find("player.backpack")?, "12 ore")?;
    economy.craft(player, Craft::of("ingot").at("forge").count(4))?;
    economy.advance(300);
    let three = economy.craft(player, Craft::of("sword").at("forge").count(3));
    assert_eq!(three.map_err(|error| error.code()), Err(ErrorCode::Rejected));
    economy.craft(player, Craft::of("sword").at("forge").count(2))?;
    economy.spawn(Position::new([-3, 4])?, "5 log")?;

    let mut clock = Clock::new(60);
    for frame in 0..100 {
        economy.move_actor(player, Position::new([f64::from(frame) / 8.0, -2.0])?)?;
        economy.advance(clock.ticks(Duration::from_secs_f64(1.0 / 32.0)));
    }

    later.load(&Save::read(&economy.save().to_bytes())?)?;
    later.use_item(player, "charm", None)?;
    later.set_content(
        loader().content("workshop_mod.toml").load("workshop.toml")?.content().clone(),
    )?;
    later.advance(1200);

    let count = |name, item| later.container(later.find::<ContainerId>(name)?)?.count(item);
    assert_eq!((count("player.rack", "#weapon")?, count("chest", "log")?), (2, 5));
    println!("{:016x}", later.hash());
    Ok(())
}
