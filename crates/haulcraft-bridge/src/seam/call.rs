//! One run of a host's code.

use std::sync::Arc;

use haulcraft::seams::{CraftContext, EffectContext, Finished, SeamError, Trip};
use haulcraft::{ActorId, Command, ContainerView, Data, Economy, Item, Stack};
use serde_json::{Value as Json, json};

use crate::Result;

/// A host's code for one seam.
pub type Code = Arc<dyn Fn(&mut Call<'_, '_>) + Send + Sync>;

/// What a seam is asked: a method of its trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for its method")]
pub enum Ask {
    Route,
    Validate,
    Factors,
    Finish,
    Allows,
    Way,
    Reaches,
    Judge,
    Apply,
    Before,
    After,
    Holds,
}

impl Ask {
    /// The method's name.
    pub fn word(self) -> &'static str {
        match self {
            Self::Route => "route",
            Self::Validate => "validate",
            Self::Factors => "factors",
            Self::Finish => "finish",
            Self::Allows => "allows",
            Self::Way => "way",
            Self::Reaches => "reaches",
            Self::Judge => "judge",
            Self::Apply => "apply",
            Self::Before => "before",
            Self::After => "after",
            Self::Holds => "holds",
        }
    }
}

/// What a seam is asked about.
pub enum Subject<'a, 'c> {
    /// A craft, and for a router one of its outputs.
    Craft(CraftContext<'a>, Option<&'a Item>),
    /// A finished output, with its data so far.
    Output(&'a Finished<'a>, &'a Data),
    /// A stack that would enter a container.
    Entry(ContainerView<'a>, &'a Stack),
    /// A robot's trip.
    Trip(&'a Trip<'c>),
    /// A client's command, with its sender.
    Command(&'a Economy, ActorId, &'a Command),
    /// An application of an effect, with the fields of the link that is running.
    Effect(&'a mut EffectContext<'c>, &'a Json),
}

/// One run of a host's code.
pub struct Call<'a, 'c> {
    /// What it is asked.
    pub ask: Ask,
    /// About what.
    pub subject: Subject<'a, 'c>,
    /// What it has answered so far. Null is no answer.
    pub answer: Json,
    /// The first reason why what asked must be refused.
    error: Option<SeamError>,
}

impl<'a, 'c> Call<'a, 'c> {
    /// Runs the code, and gives its answer.
    pub(super) fn run(
        code: &Code,
        ask: Ask,
        subject: Subject<'a, 'c>,
    ) -> std::result::Result<Json, SeamError> {
        let mut call = Self { ask, subject, answer: Json::Null, error: None };
        code(&mut call);
        call.error.map_or(Ok(call.answer), Err)
    }

    /// Takes an answer as JSON text.
    pub fn answer_with(&mut self, json: &str) -> Result {
        self.answer = crate::json::parse(json)?;
        Ok(())
    }

    /// Says that the code has gone wrong, so that what asked ends with `seam_failed`.
    pub fn fail(&mut self, why: &str) {
        self.error.get_or_insert(why.into());
    }

    /// Refuses a craft, a client's command or an application of an effect.
    pub fn refuse(&mut self, reason: &str) -> Result {
        match (&self.subject, self.ask) {
            (Subject::Effect(context, _), _) => {
                let refusal = haulcraft::Error::rejected(context.effect(), reason);
                self.error.get_or_insert(refusal.into());
            }
            (_, Ask::Validate | Ask::Judge) => self.answer = json!({ "refuse": reason }),
            (_, ask) => return Err(format!("`{}` cannot refuse", ask.word()).into()),
        }
        Ok(())
    }

    /// The application that an effect, a decorator or a condition is part of.
    pub fn effect(&mut self) -> Result<&mut EffectContext<'c>> {
        match &mut self.subject {
            Subject::Effect(context, _) => Ok(context),
            _ => Err("only an effect, a decorator or a condition can do that".to_owned().into()),
        }
    }

    /// Changes something as part of an effect. A refusal refuses the whole application, even if
    /// the host's code goes on.
    pub fn act<T>(
        &mut self,
        action: impl FnOnce(&mut EffectContext<'c>) -> haulcraft::Result<T>,
    ) -> Result<T> {
        let done = action(self.effect()?);
        if let Err(error) = &done {
            self.error.get_or_insert(error.clone().into());
        }
        Ok(done?)
    }
}
