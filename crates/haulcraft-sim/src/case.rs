//! A run as data, and as a scenario file.

use std::rc::Rc;

use haulcraft::{Command, ErrorCode, Ticks};
use serde_json::{Value as Json, json};

/// What a run is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    /// The host sends every command, under one content
    #[default]
    Host,
    /// The content changes again and again, and play goes on
    Updates,
    /// Players of several teams send commands, and keep replicas
    Clients,
}

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Do(Rc<Command>),
    /// A player's command.
    Send {
        sender: &'static str,
        command: Rc<Command>,
    },
    /// A hot reload with this content.
    Update(Rc<Json>),
    /// The twin waits in slices of this length.
    Wait {
        ticks: Ticks,
        slice: Ticks,
    },
    /// Of the twin alone.
    Reload {
        binary: bool,
    },
    /// Installs the seams, or removes them.
    Seams,
}

/// Content and steps: all that it takes to play a run again.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) seed: u64,
    pub(crate) mode: Mode,
    pub(crate) content: Json,
    /// What a copy is hot-reloaded with after the last step.
    pub(crate) next_content: Json,
    /// Whether woken work settles after each step, as in a scenario.
    pub(crate) settles: bool,
    pub(crate) steps: Vec<Step>,
}

impl Case {
    /// How many steps it has.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// Its last step, as a scenario writes it.
    pub fn last_step(&self) -> String {
        let step = self.steps.last().and_then(|step| written(step, None));
        step.map_or_else(|| "a change of seams or content".into(), |step| step.to_string())
    }

    /// What it does that a scenario file cannot, so that its file may play otherwise.
    pub fn beyond_scenarios(&self) -> Vec<&'static str> {
        let seams = self.steps.iter().any(|step| matches!(step, Step::Seams));
        let notes = [
            (seams, "it installs seams"),
            (self.mode == Mode::Updates, "it changes the content"),
            (self.mode == Mode::Clients, "players send some of its commands"),
            (!self.settles, "it settles only when it waits"),
        ];
        notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note).collect()
    }

    /// The content of its hot reload, as a file.
    pub fn next_content(&self) -> String {
        format!("{:#}\n", self.next_content)
    }

    /// The content of each of its updates, as a file.
    pub fn updates(&self) -> impl Iterator<Item = String> {
        self.steps.iter().filter_map(|step| match step {
            Step::Update(content) => Some(format!("{content:#}\n")),
            _ => None,
        })
    }

    /// As a scenario file in JSON, in which each refused command expects its refusal.
    pub fn scenario(&self) -> String {
        let played = crate::trial::transcript(self);
        let steps = played.iter().filter_map(|(step, refusal)| written(step, *refusal));
        let steps = Vec::from_iter(steps.map(|step| format!("    {step}"))).join(",\n");
        let mut text = String::from("{\n");
        for (key, table) in self.content.as_object().into_iter().flatten() {
            text += &format!("  \"{key}\": {table},\n");
        }
        text + &format!(
            "  \"script\": {{ \"seed\": {}, \"steps\": [\n{steps}\n  ] }}\n}}\n",
            self.seed
        )
    }
}

fn written(step: &Step, refusal: Option<ErrorCode>) -> Option<Json> {
    let mut json = match step {
        Step::Do(command) | Step::Send { command, .. } => json!(**command),
        Step::Wait { ticks, .. } => json!({ "do": "wait", "ticks": ticks }),
        Step::Reload { .. } => json!({ "do": "reload" }),
        Step::Seams | Step::Update(_) => return None,
    };
    if let Some(code) = refusal {
        json["error"] = json!(code);
    }
    Some(json)
}
