//! An economy, by itself or under a script.

use haulcraft::replay::Recording;
use haulcraft::scenario::Run;
use haulcraft::seams::SeamToken;
use haulcraft::{Command, Economy, ErrorCode, Event, ObjectId, Query, Ticks};
use haulcraft_bridge::{self as bridge, Fault, Feeds, Tape};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::numbers::{handle, memory, whole};
use crate::scenario::Loaded;
use crate::thrown::{Result, Thrown};
use crate::{frame, seam};

/// With this many events in the inbox, a feed leaves more in the economy's own bounded queue.
const MOST_WAITING: usize = 1 << 16;

#[derive(Clone)]
enum Driver {
    Free(Box<Economy>),
    Scripted(Box<Run>),
}

impl Driver {
    fn economy(&self) -> &Economy {
        match self {
            Self::Free(economy) => economy,
            Self::Scripted(run) => run.economy(),
        }
    }

    fn economy_mut(&mut self) -> &mut Economy {
        match self {
            Self::Free(economy) => economy,
            Self::Scripted(run) => run.economy_mut(),
        }
    }
}

/// Where events go when they leave the economy.
struct Inbox {
    /// Those that JavaScript has yet to drain, if it wants any.
    waiting: Option<Vec<Value>>,
    feeds: Feeds,
}

impl Inbox {
    fn new(waiting: Option<Vec<Value>>) -> Self {
        Self { waiting, feeds: Feeds::default() }
    }

    fn note(&mut self, economy: &Economy, event: &Event) {
        self.feeds.note(event);
        if let Some(events) = &mut self.waiting {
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
pub struct Simulation {
    driver: Driver,
    inbox: Inbox,
    tape: Tape,
    /// The installed seams, by the keys that JavaScript has for them.
    seams: Vec<(f64, SeamToken)>,
}

impl Simulation {
    fn new(driver: Driver, keeps_events: bool) -> Self {
        let inbox = Inbox::new(keeps_events.then(Vec::new));
        Self { driver, inbox, tape: Tape::default(), seams: Vec::new() }
    }

    pub(crate) fn free(economy: Economy) -> Self {
        Self::new(Driver::Free(economy.into()), true)
    }

    pub(crate) fn scripted(run: Run, keeps_events: bool) -> Self {
        Self::new(Driver::Scripted(run.into()), keeps_events)
    }

    pub(crate) fn economy(&self) -> &Economy {
        self.driver.economy()
    }

    /// The economy, for a change that is no command.
    fn unrecorded(&mut self, change: &str) -> Result<&mut Economy> {
        self.tape.check_is_off(change)?;
        Ok(self.driver.economy_mut())
    }

    fn run(&self) -> Option<&Run> {
        if let Driver::Scripted(run) = &self.driver { Some(run) } else { None }
    }

    fn collect_events(&mut self) {
        match &mut self.driver {
            Driver::Free(economy) => {
                economy.for_each_event(|economy, event| self.inbox.note(economy, &event));
            }
            Driver::Scripted(run) => run.observe(|economy, event| self.inbox.note(economy, event)),
        }
    }
}

#[wasm_bindgen]
impl Simulation {
    /// A copy with a future of its own, and no feeds.
    pub fn fork(&self) -> Self {
        Self {
            driver: self.driver.clone(),
            inbox: Inbox::new(self.inbox.waiting.clone()),
            tape: self.tape.clone(),
            seams: self.seams.clone(),
        }
    }

    /// A copy of the economy alone.
    pub fn fork_economy(&self) -> Self {
        match self.driver {
            Driver::Free(_) => self.fork(),
            _ => Self { seams: self.seams.clone(), ..Self::free(self.economy().clone()) },
        }
    }

    /// The present tick.
    pub fn now(&self) -> f64 {
        self.economy().now() as f64
    }

    /// The content's tick rate.
    pub fn ticks_per_second(&self) -> u32 {
        self.economy().content().ticks_per_second()
    }

    /// Creates a scenario's starting world.
    pub fn populate(&mut self, scenario: &Loaded) -> Result<()> {
        scenario.populate(self.unrecorded("creating a world")?)
    }

    /// Carries out the host's own command, or that of the player of the actor `sender`.
    pub fn execute(&mut self, command: &str, sender: Option<f64>) -> Result<String> {
        let sender = sender.map(handle).transpose()?.map(TryInto::try_into).transpose()?;
        let command = Command::from_json(command)?;
        Ok(json!(self.tape.execute(self.driver.economy_mut(), sender, &command)?).to_string())
    }

    /// Answers a query.
    pub fn query(&self, query: &str) -> Result<String> {
        Ok(self.economy().query(&Query::from_json(query)?)?.to_string())
    }

    /// Lets time pass, within a budget of work if there is one.
    pub fn advance(&mut self, ticks: f64, budget: Option<f64>) -> Result<String> {
        let ticks = whole("ticks", ticks)?;
        let budget = budget.map(|budget| whole("a budget", budget)).transpose()?;
        let advanced = self.tape.advance(self.driver.economy_mut(), ticks, budget);
        // A run's queue has no bound, so it is emptied whenever time has passed.
        if self.run().is_some() {
            self.collect_events();
        }
        Ok(json!(advanced).to_string())
    }

    /// The events since the last call.
    pub fn drain_events(&mut self) -> String {
        self.collect_events();
        Value::from(self.inbox.waiting.as_mut().map(std::mem::take).unwrap_or_default()).to_string()
    }

    /// Installs the JavaScript code that has this key.
    pub fn install(&mut self, seam: &str, name: &str, key: f64) -> Result<()> {
        let token = bridge::install(self.driver.economy_mut(), seam, name, seam::code(key))?;
        self.seams.push((key, token));
        Ok(())
    }

    /// Installs the library's own authority, under this key.
    pub fn install_within_reach(&mut self, name: &str, reach: f64, key: f64) -> Result<()> {
        let token = bridge::install_within_reach(self.driver.economy_mut(), name, reach)?;
        self.seams.push((key, token));
        Ok(())
    }

    /// Removes what was installed under a key.
    pub fn uninstall(&mut self, key: f64) -> Result<()> {
        let Some(index) = self.seams.iter().position(|(own, _)| *own == key) else {
            return Err(Thrown::new(ErrorCode::Invalid, format!("nothing is installed as {key}")));
        };
        self.driver.economy_mut().uninstall(self.seams.remove(index).1);
        Ok(())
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
    pub fn load(&mut self, save: &[u8], bound: Option<f64>) -> Result<String> {
        let save = bridge::read_save(save, memory(bound)?)?;
        Ok(json!(self.unrecorded("a load")?.load(&save)?).to_string())
    }

    /// Replaces the content, and lists what had to be adjusted.
    pub fn set_content(&mut self, scenario: &Loaded) -> Result<String> {
        let economy = self.unrecorded("a hot reload")?;
        Ok(json!(economy.set_content(scenario.content().clone())?).to_string())
    }

    /// Takes objects out, as compact bytes or as JSON.
    pub fn export_objects(&mut self, objects: Vec<f64>, as_json: bool) -> Result<Vec<u8>> {
        let objects = objects.into_iter().map(handle).collect::<Result<Vec<_>>>()?;
        let export = self.unrecorded("an export")?.export(objects)?;
        Ok(if as_json { export.to_json().into_bytes() } else { export.to_bytes() })
    }

    /// Brings exported objects in.
    pub fn import_objects(&mut self, export: &[u8], bound: Option<f64>) -> Result<String> {
        let export = bridge::read_export(export, memory(bound)?)?;
        Ok(bridge::import(self.unrecorded("an import")?, &export)?.to_string())
    }

    /// Begins a recording.
    pub fn start_recording(&mut self, check_every: f64) -> Result<()> {
        if self.run().is_some() {
            let why = "a run's economy cannot be recorded, but a clone of it can";
            return Err(Thrown::new(ErrorCode::Invalid, why));
        }
        Ok(self.tape.start(self.driver.economy(), whole("checkEvery", check_every)?)?)
    }

    /// Ends the recording, and gives its text.
    pub fn finish_recording(&mut self) -> Result<String> {
        Ok(self.tape.finish(self.driver.economy())?)
    }

    /// Runs a recording again.
    pub fn replay(&mut self, recording: &str) -> Result<()> {
        let recording = Recording::read(recording.as_bytes()).map_err(Fault::from)?;
        Ok(recording.replay(self.unrecorded("a replay")?).map_err(Fault::from)?)
    }

    /// Opens a feed, and gives its number.
    pub fn open_feed(&mut self) -> f64 {
        self.inbox.feeds.open() as f64
    }

    /// The next text for a feed's client.
    pub fn update_feed(&mut self, feed: f64, sight: &str) -> Result<String> {
        if self.inbox.waiting.as_ref().is_none_or(|waiting| waiting.len() < MOST_WAITING) {
            self.collect_events();
        }
        Ok(self.inbox.feeds.update(feed as u64, self.driver.economy(), sight)?)
    }

    /// Makes a feed's next update a snapshot.
    pub fn restart_feed(&mut self, feed: f64) -> Result<()> {
        Ok(self.inbox.feeds.restart(feed as u64)?)
    }

    /// Closes a feed.
    pub fn close_feed(&mut self, feed: f64) -> Result<()> {
        Ok(self.inbox.feeds.close(feed as u64)?)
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
