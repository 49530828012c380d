//! The cores that act at once.

use crate::base::{Fixed, Name, NameKind, Point, Position, SeamError, limits};
use crate::content::def::Table;
use crate::effects::loot::Haul;
use crate::effects::{Effect, EffectContext, Fields};

pub(super) struct Heal(Fixed);

impl Heal {
    pub fn read(fields: &mut Fields<'_, '_>) -> Self {
        Self(fields.number("amount"))
    }
}

impl Effect for Heal {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        context.heal(context.somebody()?, self.0);
        Ok(())
    }

    fn needs_health(&self) -> bool {
        true
    }
}

pub(super) struct Damage(Fixed);

impl Damage {
    pub fn read(fields: &mut Fields<'_, '_>) -> Self {
        Self(fields.number("amount"))
    }
}

impl Effect for Damage {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        context.damage(context.somebody()?, self.0);
        Ok(())
    }

    fn needs_health(&self) -> bool {
        true
    }
}

pub(super) struct Give {
    items: Haul,
    loot: Option<Name>,
}

impl Give {
    pub fn read(fields: &mut Fields<'_, '_>) -> Self {
        let loot = fields.optional("loot", Fields::value::<Name>).flatten();
        fields
            .cx
            .field("loot", &loot, |cx, name| cx.named(NameKind::Loot, &cx.content.def.loot, name));
        let only_loot = fields.has("loot") && !fields.has("items");
        Self { items: if only_loot { Haul::new() } else { fields.items("items").into() }, loot }
    }
}

impl Effect for Give {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        let (actor, scope) = (context.somebody()?, &mut context.scope);
        let main = scope.store.world.main_container(actor)?;
        match &self.loot {
            None => scope.store.add(main, &self.items, false)?,
            Some(table) => {
                let mut haul = self.items.clone();
                scope.book.loot.roll(table, scope.rng(Some(actor)), &mut haul)?;
                scope.store.add(main, &haul, false)?
            }
        };
        Ok(())
    }
}

/// A negative sum is a price.
pub(super) struct Currency(Vec<(Name, i64)>);

impl Currency {
    pub fn read(fields: &mut Fields<'_, '_>) -> Self {
        let wallet = fields.value::<Table<i64>>("wallet").unwrap_or_default().0;
        fields.cx.table("wallet", &wallet, |cx, _, sum| {
            cx.require(sum.unsigned_abs() <= limits::COUNT, "the sum is too high")
        });
        Self(wallet.into_iter().collect())
    }
}

impl Effect for Currency {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        let (actor, world) = (context.somebody()?, &mut context.scope.store.world);
        for (currency, sum) in &self.0 {
            match sum {
                0.. => world.credit(actor, currency, sum.unsigned_abs())?,
                _ => world.debit(actor, currency, sum.unsigned_abs())?,
            }
        }
        Ok(())
    }
}

pub(super) struct Teleport {
    to: Position,
    /// Without one, the target stays in its own.
    space: Option<Name>,
}

impl Teleport {
    pub fn read(fields: &mut Fields<'_, '_>) -> Self {
        let to = fields.value::<Point>("to");
        let to = fields.cx.point("to", to).unwrap_or_default();
        Self { to, space: fields.optional("space", Fields::value).flatten() }
    }
}

impl Effect for Teleport {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        let (actor, store) = (context.somebody()?, &mut *context.scope.store);
        let space = match &self.space {
            Some(name) => store.world.space(name),
            None => store.world.actors[actor].at.space,
        };
        Ok(store.move_actor(actor, self.to.in_space(space))?)
    }
}

pub(super) struct Composite(Vec<Name>);

impl Composite {
    pub fn read(fields: &mut Fields<'_, '_>) -> Self {
        fields.inherits_need = true;
        Self(fields.effects("effects"))
    }
}

impl Effect for Composite {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        Ok(self.0.iter().try_for_each(|effect| context.run(effect))?)
    }
}
