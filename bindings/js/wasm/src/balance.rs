//! Rates and costs, which only the playground's module has.

use haulcraft::planner::Balancer;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::scenario::Loaded;
use crate::thrown::Result;

/// Goals a minute, and the choices that `haulcraft rates` takes as flags.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Question {
    goals: Vec<(String, f64)>,
    raw: Vec<String>,
    free: Vec<String>,
    prefer: Vec<String>,
    bench: Vec<String>,
}

impl Loaded {
    fn balancer(&self, question: &str) -> Result<Balancer<'_>> {
        let question: Question = serde_json::from_str(question)?;
        let mut balancer = self.content().balancer();
        for (item, rate) in &question.goals {
            balancer = balancer.goal(item, *rate);
        }
        balancer = question.raw.iter().fold(balancer, Balancer::raw);
        balancer = question.free.iter().fold(balancer, Balancer::free);
        balancer = question.prefer.iter().map(String::as_str).fold(balancer, Balancer::prefer);
        Ok(question.bench.iter().map(String::as_str).fold(balancer, Balancer::bench))
    }
}

#[wasm_bindgen]
impl Loaded {
    /// What `haulcraft rates --json` prints, and under `world` what `--world` writes or why it
    /// cannot.
    pub fn rates(&self, question: &str) -> Result<String> {
        let rates = self.balancer(question)?.rates()?;
        let mut answer = json!(rates);
        answer["world"] = match rates.to_world() {
            Ok(text) => json!({ "text": text }),
            Err(error) => json!({ "error": error.to_string() }),
        };
        Ok(answer.to_string())
    }

    /// What `haulcraft costs --json` prints.
    pub fn costs(&self, question: &str) -> Result<String> {
        Ok(json!(self.balancer(question)?.costs()?).to_string())
    }
}
