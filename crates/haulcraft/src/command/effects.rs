//! Verbs, queries and `expect` rows of effects and cooldowns.

use serde::Deserialize;

use super::{Findings, Number, Outcome, Question, Row, StackRef, Verb};
use crate::base::{ActorId, Error, Fixed, Name, NameKind, Ref, Result, Ticks};
use crate::content::Checker;
use crate::content::def::Amount;
use crate::economy::Economy;
use crate::effects::TimedEffect;
use crate::world::CooldownKey;

fn resolve(economy: &Economy, actor: &Option<Ref<ActorId>>) -> Result<Option<ActorId>> {
    actor.as_ref().map(|actor| economy.resolve(actor)).transpose()
}

fn check_effect(cx: &mut Checker<'_>, effect: &Name) {
    cx.at("effect", |cx| cx.named(NameKind::Effect, &cx.content.def.effects, effect));
}

/// Checks an `item` that says which stack, and not how many.
pub(super) fn check_item(cx: &mut Checker<'_>, item: &Option<Amount>) {
    cx.field("item", item, |cx, item| {
        let count = cx.selection(item)?.count();
        cx.require(count == 1, "`item` takes no count here")
    });
}

fields! {
    /// `use`: spends one item and applies its `on_use`.
    Use {
        /// Who uses it.
        actor: Ref<ActorId>,
    } optional {
        /// The item, from the actor's own containers.
        item: Amount,
        /// In place of `item`: the slot that it is in.
        stack: StackRef,
        /// On whom. Default: the actor.
        target: Ref<ActorId>,
    }
}

const ITEM_OR_STACK: &str = "`use` takes one of `item` and `stack`";

impl Verb for Use {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let (actor, target) = (economy.resolve(&self.actor)?, resolve(economy, &self.target)?);
        match (&self.item, &self.stack) {
            (Some(item), None) => economy.use_item(actor, item, target),
            (None, Some(stack)) => economy.use_slot(actor, stack.slot(&economy.store)?, target),
            _ => Err(Error::invalid(ITEM_OR_STACK)),
        }
        .map(Into::into)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.require(self.item.is_some() != self.stack.is_some(), ITEM_OR_STACK);
        check_item(cx, &self.item);
    }
}

fields! {
    /// `apply`: applies an effect, with no item.
    Apply {
        /// The effect.
        effect: Name,
    } optional {
        /// On whom. Default: the user.
        target: Ref<ActorId>,
        /// By whom. Default: the target.
        user: Ref<ActorId>,
    }
}

impl Verb for Apply {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let (user, target) = (resolve(economy, &self.user)?, resolve(economy, &self.target)?);
        economy.apply(&self.effect, user.or(target), target).map(Into::into)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        check_effect(cx, &self.effect);
    }
}

fields! {
    /// `damage`: damages an actor, its shields first.
    Damage {
        /// The actor.
        actor: Ref<ActorId>,
        /// How much.
        amount: f64,
    }
}

impl Verb for Damage {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.damage(economy.resolve(&self.actor)?, self.amount).map(|_| Outcome::Done)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.number("amount", Some(self.amount));
    }
}

fields! {
    /// `dispel`: ends timed effects on an actor, and gives their count.
    Dispel -> u64 {
        /// The actor.
        actor: Ref<ActorId>,
    } optional {
        /// Only what this effect started.
        effect: Name,
    }
}

impl Verb for Dispel {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let ended = economy.dispel(economy.resolve(&self.actor)?, self.effect.as_deref())?;
        Ok(Outcome::Count(ended.into()))
    }

    fn check(&self, cx: &mut Checker<'_>) {
        if let Some(effect) = &self.effect {
            check_effect(cx, effect);
        }
    }
}

fields! {
    /// `set_cooldown`: starts, restarts or clears the cooldown of an `effect`, `group` or `recipe`.
    SetCooldown {
        /// Its owner.
        actor: Ref<ActorId>,
        /// How long; 0 clears it.
        seconds: f64,
    } optional {
        /// An effect, or the group that it is in.
        effect: Name,
        /// A cooldown group.
        group: Name,
        /// A recipe.
        recipe: Name,
    }
}

impl SetCooldown {
    fn key(&self) -> Result<CooldownKey> {
        match (self.effect.clone(), self.group.clone(), self.recipe.clone()) {
            (Some(effect), None, None) => Ok(CooldownKey::Effect(effect)),
            (None, Some(group), None) => Ok(CooldownKey::Group(group)),
            (None, None, Some(recipe)) => Ok(CooldownKey::Recipe(recipe)),
            _ => Err(Error::invalid("`set_cooldown` takes one of `effect`, `group` and `recipe`")),
        }
    }
}

impl Verb for SetCooldown {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let (actor, ticks) =
            (economy.resolve(&self.actor)?, economy.content().ticks(self.seconds)?);
        economy.set_cooldown(actor, &self.key()?, ticks).map(Into::into)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.ok(self.key());
        cx.number("seconds", Some(self.seconds));
        cx.field("recipe", &self.recipe, |cx, name| cx.ok(cx.content.recipe(name)));
        if let Some(effect) = &self.effect {
            check_effect(cx, effect);
        }
    }
}

fields! {
    /// `clear_cooldowns`: ends every cooldown.
    ClearCooldowns {} optional {
        /// Only this actor's.
        actor: Ref<ActorId>,
    }
}

impl Verb for ClearCooldowns {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.clear_cooldowns(resolve(economy, &self.actor)?).map(Into::into)
    }
}

/// None for what has no end.
fn seconds(economy: &Economy, ticks: Ticks) -> Option<f64> {
    (ticks < Ticks::MAX).then(|| economy.content().seconds(ticks))
}

answer! {
    /// Something of an effect that lasts.
    TimedEffectAnswer(economy: &Economy, entry: &TimedEffect) {
        /// The effect that started it.
        effect: &Name = entry.effect(),
        /// What it is, such as `shield` or `buff`.
        kind: &str = entry.kind(),
        /// A buff's stat, or the name of a visual effect.
        label: Option<&str> = entry.label(),
        /// How long it lasts, unless it has no end.
        seconds_left: Option<f64> = entry.until()
            .map(|until| economy.content().seconds(until.saturating_sub(economy.now()))),
        /// The worn item that it lasts for, if any.
        worn: Option<&Name> = entry.worn_item().map(|item| economy.content()[item].name()),
    }
}

answer! {
    /// What lasts on an actor.
    TimedEffectsAnswer(economy: &Economy, shield: Fixed, running: &[TimedEffect]) {
        /// All of its shields together.
        shield: Fixed = shield,
        /// Oldest first.
        running: Vec<TimedEffectAnswer> =
            running.iter().map(|entry| TimedEffectAnswer::of(economy, entry)).collect(),
    }
}

fields! {
    /// `timed_effects`: an actor's `shield`, and what is `running` on it, oldest first.
    GetTimedEffects -> TimedEffectsAnswer {
        /// The actor.
        actor: Ref<ActorId>,
    }
}

impl Question for GetTimedEffects {
    fn answer(&self, economy: &Economy) -> Result<TimedEffectsAnswer> {
        let actor = economy.resolve(&self.actor)?;
        let running = economy.timed_effects(actor)?;
        Ok(TimedEffectsAnswer::of(economy, economy.shield(actor)?, running))
    }
}

answer! {
    /// How an effect stands on an actor.
    EffectTimesAnswer(economy: &Economy, cooldown: Ticks, left: Ticks) {
        /// The seconds until it can be applied again.
        cooldown: f64 = seconds(economy, cooldown).unwrap_or(f64::INFINITY),
        /// The seconds that it still lasts, unless it has no end.
        time_left: Option<f64> = seconds(economy, left),
    }
}

fields! {
    /// `effect`: the seconds of an effect's `cooldown` on an actor, and its `time_left` there, which
    /// is null if it has no end.
    GetEffect -> EffectTimesAnswer {
        /// The actor.
        actor: Ref<ActorId>,
        /// The effect.
        effect: Name,
    }
}

impl Question for GetEffect {
    fn answer(&self, economy: &Economy) -> Result<EffectTimesAnswer> {
        let actor = economy.resolve(&self.actor)?;
        let cooldown = economy.cooldown_left(actor, &self.effect)?;
        Ok(EffectTimesAnswer::of(economy, cooldown, economy.time_left(actor, &self.effect)?))
    }
}

fields! {
    /// `stat`: one of the host's stats under an actor's buffs.
    GetStat -> f64 {
        /// The actor.
        actor: Ref<ActorId>,
        /// The stat.
        stat: Name,
        /// Its value without buffs.
        base: f64,
    }
}

impl Question for GetStat {
    fn answer(&self, economy: &Economy) -> Result<f64> {
        Ok(economy.stat(economy.resolve(&self.actor)?, &self.stat, self.base)?.to_f64())
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ExpectEffect {
        effect: Name,
        actor: Ref<ActorId>,
        cooldown: Option<Number>,
        time_left: Option<Number>,
    }
}

impl Row for ExpectEffect {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        let (actor, content) = (economy.resolve(&self.actor)?, economy.content());
        let cooldown = economy.cooldown_left(actor, &self.effect)?;
        findings.number("cooldown", &self.cooldown, content.seconds(cooldown));
        let left = seconds(economy, economy.time_left(actor, &self.effect)?);
        findings.number("time_left", &self.time_left, left.unwrap_or(f64::INFINITY));
        Ok(())
    }

    fn check(&self, cx: &mut Checker<'_>) {
        check_effect(cx, &self.effect);
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ExpectStat {
        stat: Name,
        actor: Ref<ActorId>,
        base: f64,
        value: Option<Number>,
    }
}

impl Row for ExpectStat {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        let found = economy.stat(economy.resolve(&self.actor)?, &self.stat, self.base)?;
        findings.number(&self.stat, &self.value, found);
        Ok(())
    }
}
