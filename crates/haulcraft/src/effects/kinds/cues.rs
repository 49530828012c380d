//! The links that only tell the host what to play or show.

use std::sync::Arc;

use super::lasting::Start;
use crate::base::{Name, SeamError};
use crate::effects::{Decorator, Effect, EffectContext, Fields, Flow};

pub(super) struct Cue {
    kind: Name,
    name: Arc<str>,
}

impl Cue {
    pub fn read(kind: &str, fields: &mut Fields<'_, '_>) -> Self {
        Self { kind: kind.into(), name: fields.text("name").into() }
    }
}

impl Effect for Cue {
    #[inline]
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        context.cue(&self.kind, &self.name);
        Ok(())
    }
}

pub(super) struct Persistent(Cue, Start);

impl Effect for Persistent {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        self.1.apply(context).and_then(|()| self.0.apply(context))
    }
}

/// A decorator that does one thing, before or after what it wraps.
pub(super) struct Beside<E> {
    pub action: E,
    pub before: bool,
}

impl<E> Beside<E> {
    pub fn read(action: E, fields: &mut Fields<'_, '_>) -> Self {
        Self { action, before: fields.choice("when", &[("after", false), ("before", true)]) }
    }
}

impl<E: Effect> Decorator for Beside<E> {
    fn before(&self, context: &mut EffectContext<'_>) -> Result<Flow, SeamError> {
        if self.before {
            self.action.apply(context)?;
        }
        Ok(Flow::Run)
    }

    fn after(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        if self.before { Ok(()) } else { self.action.apply(context) }
    }
}

pub(super) fn decorator(kind: &str, fields: &mut Fields<'_, '_>) -> Beside<Cue> {
    Beside::read(Cue::read(kind, fields), fields)
}

pub(super) fn persistent(fields: &mut Fields<'_, '_>) -> Beside<Persistent> {
    let cue = Cue::read("persistent_vfx", fields);
    let start = Start::vfx(cue.name.clone(), fields);
    Beside::read(Persistent(cue, start), fields)
}
