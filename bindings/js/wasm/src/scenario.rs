//! Loading files, and what needs no more than their content.

use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::scenario::{Options, Scenario};
use haulcraft::seams::Registry;
use haulcraft::{Economy, Topic};
use haulcraft_bridge::Kind;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::simulation::Simulation;
use crate::thrown::{Result, Thrown};

/// The files and kinds that are gathered for one load.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(MemoryFiles, Registry);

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

    /// Adds an effect kind, a decorator kind or a condition.
    pub fn add_kind(
        &mut self,
        seam: &str,
        name: &str,
        fields: Vec<String>,
        needs_health: bool,
        key: f64,
    ) -> Result<()> {
        let kind = Kind { code: crate::seam::code(key), fields, needs_health };
        self.1 = kind.register(&self.1, seam, name)?;
        Ok(())
    }

    /// Loads `entry`, as if it also included each of `content`.
    pub fn load(&mut self, entry: &str, content: Vec<String>) -> Result<Loaded> {
        let loader = Loader::new(std::mem::take(&mut self.0)).registry(self.1.clone());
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
    #[serde(default)]
    empty: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct RunOptions {
    seed: Option<u64>,
    keep_going: bool,
    topics: Vec<Topic>,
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
        Ok(haulcraft_bridge::plan(self.0.content(), request)?.to_string())
    }

    /// The starting world, without the script.
    pub fn economy(&self, options: &str) -> Result<Simulation> {
        let EconomyOptions { seed, empty } = serde_json::from_str(options)?;
        let seed = seed.unwrap_or(self.0.seed());
        if empty {
            return Ok(Simulation::free(Economy::with_seed(self.content().clone(), seed)));
        }
        let started = self.0.document().start(seed);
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

    pub(crate) fn populate(&self, economy: &mut Economy) -> Result<()> {
        let document = self.0.document();
        economy.populate(document.world()).map_err(|problem| {
            let found = document.locate(&problem);
            Thrown::in_files(std::slice::from_ref(&found), &found)
        })
    }
}
