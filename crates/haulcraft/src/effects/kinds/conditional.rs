//! The `conditional` decorator, and the built-in conditions.

use crate::base::{Cause, Error, Fixed, Name, Order, SeamError};
use crate::content::def::List;
use crate::effects::chain::{Link, refusal};
use crate::effects::{Condition, Decorator, EffectContext, Fields, Flow};

pub(super) struct Conditional {
    conditions: Vec<Link<dyn Condition>>,
    refuses: bool,
}

impl Conditional {
    pub fn read(fields: &mut Fields<'_, '_>) -> Self {
        let mut conditions = Vec::new();
        for (kind, build) in fields.conditions {
            if fields.has(kind) {
                conditions.push(Link { kind: kind.clone(), code: build(fields) });
            }
        }
        // `chance` goes last, so that no random number is drawn if another condition fails.
        conditions.order_by_key(|condition| condition.kind == "chance");
        let refuses = fields.choice("otherwise", &[("skip", false), ("refuse", true)]);
        if refuses && conditions.iter().any(|condition| condition.kind == "chance") {
            let why = "`chance` cannot go with `otherwise = \"refuse\"`: a refusal undoes the \
                       roll, so one that failed would fail for ever";
            fields.error("chance", why);
        }
        Self { conditions, refuses }
    }
}

impl Decorator for Conditional {
    fn before(&self, context: &mut EffectContext<'_>) -> Result<Flow, SeamError> {
        for Link { kind, code } in &self.conditions {
            if code.holds(context).map_err(|error| refusal(kind, error))? {
                continue;
            } else if self.refuses {
                let effect = context.effect().clone();
                return Err(Error::from(Cause::ConditionFailed { effect }).into());
            }
            return Ok(Flow::Skip);
        }
        Ok(Flow::Run)
    }
}

pub(super) struct HealthBelow(Fixed);

impl HealthBelow {
    pub fn read(fields: &mut Fields<'_, '_>) -> Self {
        Self(fields.fraction("health_below"))
    }
}

impl Condition for HealthBelow {
    fn holds(&self, context: &mut EffectContext<'_>) -> Result<bool, SeamError> {
        let wide = |number: Fixed| i128::from(number.millionths());
        let health = context.target_view().and_then(|actor| actor.health().zip(actor.max_health()));
        Ok(health.is_some_and(|(now, max)| wide(now) * wide(Fixed::ONE) < wide(max) * wide(self.0)))
    }
}

/// Any of the tags will do.
pub(super) struct HasTag(List<Name>);

impl HasTag {
    pub fn read(fields: &mut Fields<'_, '_>) -> Self {
        Self(fields.value("has_tag").unwrap_or_default())
    }
}

impl Condition for HasTag {
    fn holds(&self, context: &mut EffectContext<'_>) -> Result<bool, SeamError> {
        Ok(context.target_view().is_some_and(|actor| share_a_tag(actor.tags(), &self.0)))
    }
}

/// A tag may be written with or without its `#`.
pub(in crate::effects) fn share_a_tag(own: &[Name], wanted: &[Name]) -> bool {
    let same = |a: &Name, b: &Name| a.trim_start_matches('#') == b.trim_start_matches('#');
    own.iter().any(|tag| wanted.iter().any(|other| same(tag, other)))
}

pub(super) struct Chance(Fixed);

impl Chance {
    pub fn read(fields: &mut Fields<'_, '_>) -> Self {
        Self(fields.fraction("chance"))
    }
}

impl Condition for Chance {
    fn holds(&self, context: &mut EffectContext<'_>) -> Result<bool, SeamError> {
        Ok(context.chance(self.0))
    }
}
