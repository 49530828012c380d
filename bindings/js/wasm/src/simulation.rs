//! An economy, by itself or under a script.

use haulcraft::scenario::Run;
use haulcraft::{Command, Economy, ErrorCode, Event, ObjectId, Query, Save, Ticks, limits};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::frame;
use crate::scenario::Loaded;
use crate::thrown::{Result, Thrown};

#[derive(Clone)]
enum Driver {
    Free(Box<Economy>),
    Scripted(Box<Run>),
}

/// The events that a script has handed over, if any are wanted.
#[derive(Clone)]
struct Inbox(Option<Vec<Value>>);

impl Inbox {
    fn note(&mut self, economy: &Economy, event: &Event) {
        if let Some(events) = &mut self.0 {
            events.push(written(economy, event));
        }
    }
}

fn written(economy: &Economy, event: &Event) -> Value {
    let mut written = economy.event_json(event);
    written["text"] = economy.event_text(event).to_string().into();
    written
}

/// One type behind both `Economy` and `Run`, so that a run can lend its economy to JavaScript.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Simulation {
    driver: Driver,
    inbox: Inbox,
}

impl Simulation {
    pub(crate) fn free(economy: Economy) -> Self {
        Self { driver: Driver::Free(economy.into()), inbox: Inbox(None) }
    }

    pub(crate) fn scripted(run: Run, keeps_events: bool) -> Self {
        Self { driver: Driver::Scripted(run.into()), inbox: Inbox(keeps_events.then(Vec::new)) }
    }

    pub(crate) fn economy(&self) -> &Economy {
        match &self.driver {
            Driver::Free(economy) => economy,
            Driver::Scripted(run) => run.economy(),
        }
    }

    fn economy_mut(&mut self) -> &mut Economy {
        match &mut self.driver {
            Driver::Free(economy) => economy,
            Driver::Scripted(run) => run.economy_mut(),
        }
    }

    fn run(&self) -> Option<&Run> {
        if let Driver::Scripted(run) = &self.driver { Some(run) } else { None }
    }

    /// A run's queue has no bound, so it is emptied whenever time has passed.
    fn collect_events(&mut self) {
        if let Driver::Scripted(run) = &mut self.driver {
            run.observe(|economy, event| self.inbox.note(economy, event));
        }
    }
}

/// JavaScript has no integers, so a count is checked here in place of being wrapped or cut.
fn whole(what: &str, number: f64) -> Result<Ticks> {
    if number >= 0.0 && number.fract() == 0.0 && number <= limits::TICK as f64 {
        return Ok(number as Ticks);
    }
    let message = format!("{what} must be a whole number from 0 to {}, not {number}", limits::TICK);
    Err(Thrown::new(ErrorCode::Invalid, message))
}

#[wasm_bindgen]
impl Simulation {
    /// A copy with a future of its own.
    pub fn fork(&self) -> Self {
        self.clone()
    }

    /// A copy of the economy alone.
    pub fn fork_economy(&self) -> Self {
        Self::free(self.economy().clone())
    }

    /// The present tick.
    pub fn now(&self) -> f64 {
        self.economy().now() as f64
    }

    /// The content's tick rate.
    pub fn ticks_per_second(&self) -> u32 {
        self.economy().content().ticks_per_second()
    }

    /// Carries out a command.
    pub fn execute(&mut self, command: &str) -> Result<String> {
        Ok(json!(self.economy_mut().execute(&Command::from_json(command)?)?).to_string())
    }

    /// Answers a query.
    pub fn query(&self, query: &str) -> Result<String> {
        Ok(self.economy().query(&Query::from_json(query)?)?.to_string())
    }

    /// Lets time pass, within a budget of work if there is one.
    pub fn advance(&mut self, ticks: f64, budget: Option<f64>) -> Result<String> {
        let ticks = whole("ticks", ticks)?;
        let advanced = match budget {
            Some(budget) => self.economy_mut().advance_within(ticks, whole("a budget", budget)?),
            None => self.economy_mut().advance(ticks),
        };
        self.collect_events();
        Ok(json!(advanced).to_string())
    }

    /// The events since the last call.
    pub fn drain_events(&mut self) -> String {
        self.collect_events();
        let mut events = self.inbox.0.as_mut().map(std::mem::take).unwrap_or_default();
        let queued = Vec::from_iter(self.economy_mut().drain_events());
        events.extend(queued.iter().map(|event| written(self.economy(), event)));
        Value::from(events).to_string()
    }

    /// The state, compressed.
    pub fn save(&self) -> Vec<u8> {
        self.economy().save().to_bytes()
    }

    /// The state, readable.
    pub fn save_json(&self) -> String {
        self.economy().save().to_json()
    }

    /// Replaces the state, and lists what had to be adjusted.
    pub fn load(&mut self, save: &[u8]) -> Result<String> {
        Ok(json!(self.economy_mut().load(&Save::read(save)?)?).to_string())
    }

    /// Replaces the content, and lists what had to be adjusted.
    pub fn set_content(&mut self, scenario: &Loaded) -> Result<String> {
        Ok(json!(self.economy_mut().set_content(scenario.content().clone())?).to_string())
    }

    /// What an object is called.
    pub fn label(&self, id: f64) -> Option<String> {
        ObjectId::from_bits(id as u64).map(|id| self.economy().label(id).to_string())
    }

    /// One layer of a space, as rows of numbers.
    pub fn layer(&self, layer: frame::Layer, space: Option<String>, fraction: f64) -> Vec<f64> {
        frame::rows(self.economy(), layer, space.as_deref(), fraction)
    }

    /// The names of the spaces, besides the main one, that have something in them.
    pub fn spaces(&self) -> Vec<String> {
        frame::spaces(self.economy())
    }

    /// Plays the script for some ticks, or to its end, and says whether steps are left.
    pub fn play(&mut self, ticks: Option<f64>) -> Result<bool> {
        let ticks = ticks.map_or(Ok(Ticks::MAX), |ticks| whole("ticks", ticks))?;
        let Driver::Scripted(run) = &mut self.driver else { return Ok(false) };
        Ok(run.play(ticks, |economy, event| self.inbox.note(economy, event)))
    }

    /// How many steps have been run.
    pub fn steps_done(&self) -> usize {
        self.run().map_or(0, |run| run.results().len())
    }

    /// A diagnostic for each step that has failed.
    pub fn failures(&self) -> String {
        let failures = self.run().into_iter().flat_map(|run| {
            run.results().iter().filter_map(|result| run.scenario().explain(result))
        });
        json!(Vec::from_iter(failures)).to_string()
    }

    /// What `haulcraft run --json` prints.
    pub fn summary(&self) -> String {
        json!(self.run().map(Run::summary)).to_string()
    }
}
