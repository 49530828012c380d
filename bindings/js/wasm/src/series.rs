//! Samples for charts.

use haulcraft::scenario::Series;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::simulation::Simulation;

/// Stock, throughput and the use of benches and robots over time.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Sampler(Series);

#[wasm_bindgen]
impl Sampler {
    /// Starts with the economy as it is now.
    #[wasm_bindgen(constructor)]
    pub fn new(simulation: &Simulation) -> Self {
        Self(Series::new(simulation.economy()))
    }

    /// Takes a sample, and says in how many ticks the next is wanted.
    pub fn sample(&mut self, simulation: &Simulation) -> f64 {
        self.0.sample(simulation.economy());
        self.0.next_sample_in() as f64
    }

    /// A copy that goes on by itself.
    pub fn fork(&self) -> Self {
        self.clone()
    }

    /// All its points, and the bottleneck.
    pub fn read(&self) -> String {
        json!(self.0).to_string()
    }
}
