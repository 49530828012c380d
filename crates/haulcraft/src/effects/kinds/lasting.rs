//! The cores that start and end timed effects.

use std::sync::Arc;

use crate::base::{Fixed, Name, SeamError, Ticks, limits};
use crate::effects::timed::Stacking;
use crate::effects::{Effect, EffectContext, Fields, Lasting, TimedEffect};

pub(super) struct Start {
    what: Lasting,
    ticks: Option<Ticks>,
    stacking: Stacking,
}

/// Reads `stacking` and `max_stacks`.
fn stacking(fields: &mut Fields<'_, '_>, stacks_by_default: bool) -> Stacking {
    let most = fields.optional("max_stacks", Fields::value).flatten();
    let most = fields.cx.whole("max_stacks", most, 1, limits::TIMED_STACKS);
    let mut words = [
        ("refresh", Stacking::Refresh),
        ("extend", Stacking::Extend),
        ("stack", Stacking::Stack(most.unwrap_or(limits::TIMED_STACKS))),
    ];
    words.rotate_right(stacks_by_default.into());
    let stacking = fields.choice("stacking", &words);
    if most.is_some() && !matches!(stacking, Stacking::Stack(_)) {
        fields.error("max_stacks", "`max_stacks` needs `stacking = \"stack\"`");
    }
    stacking
}

impl Start {
    pub fn shield(fields: &mut Fields<'_, '_>) -> Self {
        let what = Lasting::Shield { left: fields.number("amount") };
        let ticks = fields.optional("seconds", Fields::ticks);
        Self { what, ticks, stacking: stacking(fields, false) }
    }

    pub fn regen(fields: &mut Fields<'_, '_>) -> Self {
        let every = fields.optional("every", Fields::value).flatten();
        let every = fields.cx.positive("every", every).unwrap_or(Fixed::ONE);
        let every = fields.cx.content.ticks_of(every).max(1);
        let what = Lasting::Regen { amount: fields.number("amount"), every, next: 0 };
        Self { what, ticks: Some(fields.ticks("seconds")), stacking: stacking(fields, false) }
    }

    pub fn buff(fields: &mut Fields<'_, '_>) -> Self {
        let what = Lasting::Buff {
            stat: fields.text("stat").into(),
            add: fields.optional("add", Fields::value).flatten().unwrap_or(Fixed::ZERO),
            multiply: fields.optional("multiply", Fields::number).unwrap_or(Fixed::ONE),
        };
        let ticks = fields.optional("seconds", Fields::ticks);
        Self { what, ticks, stacking: stacking(fields, false) }
    }

    /// Each start has an end of its own, so that a host can pair the two cues.
    pub fn vfx(name: Arc<str>, fields: &mut Fields<'_, '_>) -> Self {
        let ticks = Some(fields.ticks("seconds"));
        Self { what: Lasting::Vfx { name }, ticks, stacking: stacking(fields, true) }
    }
}

impl Effect for Start {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        let bearer = match self.what {
            Lasting::Vfx { .. } => context.target(),
            _ => Some(context.somebody()?),
        };
        let (world, worn) = (&mut context.scope.store.world, context.occasion.worn);
        let mut entry = TimedEffect {
            effect: context.chain.name.clone(),
            applied: context.applied.name.clone(),
            until: if worn.is_some() { None } else { self.ticks.map(|ticks| world.now + ticks) },
            worn,
            what: self.what.clone(),
        };
        if let Lasting::Regen { every, next, .. } = &mut entry.what {
            *next = world.now + *every;
        }
        context.scope.timed.start(world, bearer, entry, self.stacking);
        Ok(())
    }

    fn needs_health(&self) -> bool {
        matches!(self.what, Lasting::Regen { .. } | Lasting::Shield { .. })
    }
}

/// Ends the timed effects that the named effects started, or with no names all. Those of worn
/// items stay.
pub(super) struct Dispel(Option<Vec<Name>>);

impl Dispel {
    pub fn read(fields: &mut Fields<'_, '_>) -> Self {
        Self(fields.optional("effects", Fields::effect_names))
    }
}

impl Effect for Dispel {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        let (bearer, scope) = (context.target(), &mut context.scope);
        scope.timed.dispel(&mut scope.store.world, bearer, |entry| {
            entry.worn.is_none()
                && self.0.as_ref().is_none_or(|names| names.iter().any(|name| entry.is_from(name)))
        });
        Ok(())
    }
}
