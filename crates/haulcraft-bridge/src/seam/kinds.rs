//! The three seams that content names: effect kinds, decorator kinds and conditions.

use haulcraft::seams::{
    Condition, Decorator, Effect, EffectContext, Fields, Flow, Registry, SeamError,
};
use haulcraft::{Error, Value};
use serde_json::{Value as Json, json};

use super::{Ask, Call, Code, Subject, answer};

/// A host's own kind.
pub struct Kind {
    /// Its code.
    pub code: Code,
    /// The keys that content may give it.
    pub fields: Vec<String>,
    /// For an effect, whether it runs only on a target that has health.
    pub needs_health: bool,
}

impl Kind {
    /// A registry in which it is the `seam` that content calls `name`.
    pub fn register(
        mut self,
        registry: &Registry,
        seam: &str,
        name: &str,
    ) -> crate::Result<Registry> {
        if self.needs_health && seam != "effect" {
            return Err("only an effect can need health".to_owned().into());
        }
        if seam == "condition" {
            self.fields.push(name.into());
        }
        let link = move |fields: &mut Fields<'_, '_>| self.link(fields);
        match seam {
            "effect" => Ok(registry.clone().effect(name, link)),
            "decorator" => Ok(registry.clone().decorator(name, link)),
            "condition" => Ok(registry.clone().condition(name, link)),
            _ => {
                Err(format!("content takes an effect, decorator or condition, not {seam:?}").into())
            }
        }
    }

    fn link(&self, given: &mut Fields<'_, '_>) -> Link {
        let mut fields = json!({});
        for key in &self.fields {
            if let Some(value) = given.optional(key, Fields::value::<Value>).flatten() {
                fields[key] = json!(value);
            }
        }
        Link { code: self.code.clone(), fields, needs_health: self.needs_health }
    }
}

/// One use of a kind, with the fields that the content gives it there.
struct Link {
    code: Code,
    fields: Json,
    needs_health: bool,
}

impl Link {
    /// Gives the answer, unless that is a refusal.
    fn ask(&self, ask: Ask, context: &mut EffectContext<'_>) -> Result<Json, SeamError> {
        let answer = Call::run(&self.code, ask, Subject::Effect(context, &self.fields))?;
        match answer::refusal(&answer)? {
            Some(reason) => Err(Error::rejected(context.effect(), reason).into()),
            None => Ok(answer),
        }
    }
}

impl Effect for Link {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        self.ask(Ask::Apply, context).map(drop)
    }

    fn needs_health(&self) -> bool {
        self.needs_health
    }
}

impl Decorator for Link {
    fn before(&self, context: &mut EffectContext<'_>) -> Result<Flow, SeamError> {
        let runs = answer::flag(&self.ask(Ask::Before, context)?, true)?;
        Ok(if runs { Flow::Run } else { Flow::Skip })
    }

    fn after(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        self.ask(Ask::After, context).map(drop)
    }
}

impl Condition for Link {
    fn holds(&self, context: &mut EffectContext<'_>) -> Result<bool, SeamError> {
        answer::flag(&self.ask(Ask::Holds, context)?, false)
    }
}
