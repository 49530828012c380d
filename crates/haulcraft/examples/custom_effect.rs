//! An effect kind of the game's own: `drain` damages the target and heals the user.

use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::seams::{Effect, EffectContext, Registry, SeamError};
use haulcraft::{ActorId, Economy, Error, Fixed};

const GAME: &str = r#"
items.fang.on_use = "bite"
effects.bite = { kind = "drain", amount = 30, share = 0.5, cooldown = 2 }

[actors]
vampire = { health = 40, max_health = 100, wallet.mana = 5, containers.pack.holds = "2 fang" }
knight = { health = 100 }
"#;

struct Drain {
    amount: Fixed,
    share: Fixed,
}

impl Effect for Drain {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        let (Some(user), Some(target)) = (context.user(), context.target()) else {
            return Err(Error::rejected("drain", "it takes a user").into());
        };
        let lost = context.damage(target, self.amount);
        context.heal(user, lost * self.share);
        // If this is refused, so is the whole bite: health, cooldown and fang come back.
        Ok(context.transaction().debit(user, "mana", 5)?)
    }

    fn needs_health(&self) -> bool {
        true
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::new().effect("drain", |fields| Drain {
        amount: fields.number("amount"),
        share: fields.fraction("share"),
    });
    let game = Loader::new(MemoryFiles::new()).registry(registry).load_from("game.toml", GAME)?;
    let mut economy = Economy::new(game.content().clone());
    economy.populate(game.world()).map_err(Error::from)?;
    let (vampire, knight): (ActorId, ActorId) = (economy.find("vampire")?, economy.find("knight")?);

    for _ in 0..2 {
        if let Err(refusal) = economy.use_item(vampire, "fang", knight) {
            println!("refused: {refusal}");
        }
        for actor in economy.actors() {
            println!("{}: {}", economy.label(actor.id()), actor.health().unwrap_or_default());
        }
        economy.advance(120);
    }
    // There was mana for one bite.
    assert_eq!(economy.actor(vampire)?.health(), Some(55.into()));
    assert_eq!(economy.total("fang")?, 1);
    Ok(())
}
