//! The planner's last answers to one request.
//!
//! A request that lacks items plans again whenever a chest, a bench or a robot changes, and mostly
//! asks just what it asked before. None of this is state: an answer follows from its question.

use std::cell::RefCell;
use std::sync::Arc;

use crate::base::{Fixed, Result, SortedMap, Stack};
use crate::content::{Content, Recipe, RecipeId, Selection};
use crate::planner::{self, Schedule, Usable};

/// How many are kept. One review mostly asks one or two questions.
const KEPT: usize = 8;

/// All that a plan depends on, besides the content and which recipes can be used.
#[derive(Clone, PartialEq)]
pub(super) struct Question {
    pub goals: Vec<Selection>,
    pub stock: Vec<Stack>,
    /// Lines of recipes, each with the items that are left to it.
    pub narrowed: Vec<(RecipeId, usize, Selection)>,
}

struct Answer {
    question: Question,
    /// What the planner was told of each recipe that it asked about.
    factors: SortedMap<RecipeId, Option<Fixed>>,
    schedule: Schedule,
}

/// Oldest first. They are shared, so that a snapshot copies none.
#[derive(Clone, Default)]
pub(super) struct Answers(Vec<Arc<Answer>>);

impl Answers {
    /// What [`planner::schedule`] gives.
    pub fn schedule(
        &mut self,
        content: &Content,
        question: &Question,
        usable: Usable<'_>,
    ) -> Result<Schedule> {
        let Question { goals, stock, narrowed } = question;
        let plan = |usable| planner::schedule(content, goals.clone(), stock, usable, narrowed);
        let holds = |answer: &&Arc<Answer>| {
            answer.question == *question
                && answer.factors.iter().all(|(id, factor)| usable(&content[*id]) == *factor)
        };
        if let Some(answer) = self.0.iter().rfind(holds) {
            debug_assert!(plan(usable).is_ok_and(|fresh| fresh == answer.schedule));
            return Ok(answer.schedule.clone());
        }
        let factors = RefCell::new(SortedMap::new());
        let noting = |recipe: &Recipe| {
            *factors.borrow_mut().entry(recipe.id).or_insert_with(|| usable(recipe))
        };
        let schedule = plan(&noting)?;
        if self.0.len() == KEPT {
            self.0.remove(0);
        }
        let (question, factors) = (question.clone(), factors.take());
        self.0.push(Arc::new(Answer { question, factors, schedule: schedule.clone() }));
        Ok(schedule)
    }
}
