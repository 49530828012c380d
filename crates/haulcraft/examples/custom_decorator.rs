//! A decorator of the game's own: `toll` charges the user, and skips what it wraps if they are poor.

use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::seams::{Decorator, EffectContext, Flow, Registry, SeamError};
use haulcraft::{Actor, Economy};

const GAME: &str = r#"
[effects.ferry]
kind = "teleport"
to = [100, 0]
decorators = [{ kind = "toll", gold = 5 }]
"#;

struct Toll {
    gold: u64,
}

impl Decorator for Toll {
    fn before(&self, context: &mut EffectContext<'_>) -> Result<Flow, SeamError> {
        let user = context.user().ok_or("a toll needs someone to pay it")?;
        let paid = context.transaction().debit(user, "gold", self.gold).is_ok();
        Ok(if paid { Flow::Run } else { Flow::Skip })
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::new()
        .decorator("toll", |fields| Toll { gold: fields.value("gold").unwrap_or(0) });
    let game = Loader::new(MemoryFiles::new()).registry(registry).load_from("game.toml", GAME)?;
    let mut economy = Economy::new(game.content().clone());

    for (gold, crosses) in [(8, true), (3, false)] {
        let traveller = economy.spawn_actor(Actor::new().wallet([("gold", gold)]))?;
        economy.apply("ferry", traveller, None)?;
        let after = economy.actor(traveller)?;
        println!("with {gold} gold: at {}, with {} left", after.at(), after.balance("gold"));
        assert_eq!(after.at().x() == 100.0, crosses);
    }
    Ok(())
}
