//! Loading files, and what needs no more than their content.

use haulcraft::defs::List;
use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::planner::Planner;
use haulcraft::scenario::{Options, Scenario};
use haulcraft::{Amount, Topic};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::simulation::Simulation;
use crate::thrown::{Result, Thrown};

/// Files that are gathered for one load.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(MemoryFiles);

#[wasm_bindgen]
impl Files {
    /// No files yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file.
    pub fn add(&mut self, path: &str, contents: Vec<u8>) {
        self.0 = std::mem::take(&mut self.0).with(path, contents);
    }

    /// Loads `entry`, as if it also included each of `content`.
    pub fn load(&mut self, entry: &str, content: Vec<String>) -> Result<Loaded> {
        let loader = Loader::new(std::mem::take(&mut self.0));
        let loader = content.into_iter().fold(loader, Loader::content);
        Scenario::load(&loader, entry).map(Loaded).map_err(|all| Thrown::in_files(&all, &all))
    }
}

/// A checked scenario.
#[wasm_bindgen]
pub struct Loaded(Scenario);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EconomyOptions {
    seed: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct RunOptions {
    seed: Option<u64>,
    keep_going: bool,
    topics: Vec<Topic>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PlanRequest {
    goals: List<Amount>,
    have: List<Amount>,
    raw: List<Amount>,
    prefer: List<String>,
    work: Option<u64>,
}

#[wasm_bindgen]
impl Loaded {
    /// The warnings of loading.
    pub fn warnings(&self) -> String {
        json!(self.0.warnings()[..]).to_string()
    }

    /// What `haulcraft check` adds to the warnings.
    pub fn lints(&self) -> String {
        json!(self.0.lints()).to_string()
    }

    /// A first world and script for the content.
    pub fn draft(&self) -> Option<String> {
        self.0.draft()
    }

    /// Each step's word and place, and the `seconds` of a wait.
    pub fn steps(&self) -> String {
        let steps = self.0.steps().iter().enumerate().map(|(index, step)| {
            let place = self.0.location(index);
            let (file, line) = place.as_ref().map(|place| (place.file(), place.line())).unzip();
            let seconds = match step.command() {
                Some(haulcraft::Command::Wait(wait)) => {
                    wait.seconds.or(wait.ticks.map(|ticks| self.0.content().seconds(ticks)))
                }
                _ => None,
            };
            json!({ "do": step.word(), "file": file, "line": line, "seconds": seconds })
        });
        Value::from_iter(steps).to_string()
    }

    /// Plans a request's `goals`.
    pub fn plan(&self, request: &str) -> Result<String> {
        let request: PlanRequest = serde_json::from_str(request)?;
        let mut planner =
            self.0.content().planner().work(request.work.unwrap_or(Planner::DEFAULT_WORK));
        planner = request.goals.iter().fold(planner, Planner::goal);
        planner = request.have.iter().fold(planner, Planner::have);
        planner = request.raw.iter().fold(planner, Planner::raw);
        planner = request.prefer.iter().map(String::as_str).fold(planner, Planner::prefer);
        Ok(json!(planner.plan()?).to_string())
    }

    /// The starting world, without the script.
    pub fn economy(&self, options: &str) -> Result<Simulation> {
        let EconomyOptions { seed } = serde_json::from_str(options)?;
        let started = self.0.document().start(seed.unwrap_or(self.0.seed()));
        let economy = started.map_err(|all| Thrown::in_files(&all, &all))?;
        Ok(Simulation::free(economy))
    }

    /// The starting world, with the script before it.
    pub fn run(&self, options: &str) -> Result<Simulation> {
        let RunOptions { seed, keep_going, topics } = serde_json::from_str(options)?;
        let keeps_events = !topics.is_empty();
        let options = Options::new().keep_going(keep_going).topics(topics);
        let run = self.0.start(seed.into_iter().fold(options, Options::seed))?;
        Ok(Simulation::scripted(run, keeps_events))
    }
}

impl Loaded {
    pub(crate) fn content(&self) -> &haulcraft::Content {
        self.0.content()
    }
}
