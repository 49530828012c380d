//! Reading `[script]`.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::base::{Cause, ErrorCode, Name};
use crate::command::{Command, ExpectCues, Expectation};
use crate::content::def::List;
use crate::content::{Checker, Problems, Severity};
use crate::files::{Diagnostic, Diagnostics, Document};
use crate::tree::Node;

/// Past this many errors in steps, the rest are not read.
const ERRORS: usize = 100;
/// No file holds so many, but a step for a bench with a `count` stands for one for each.
const MOST_STEPS: usize = 2_000_000;

#[derive(Default)]
pub(super) struct Script {
    pub seed: u64,
    pub steps: Vec<Step>,
    /// The last step that expects cues. From then on, none need be kept.
    pub last_cues: Option<usize>,
}

/// One step of a script.
pub struct Step {
    pub(super) action: Action,
    pub(super) error: Option<ErrorCode>,
    /// Finding a column costs the length of its line, so that waits until it is asked for.
    pub(super) place: Node,
}

pub(super) enum Action {
    Command(Box<Command>),
    Reload,
    Expect(Expectation),
    Cues(List<Name>),
}

impl Step {
    /// Its `do`.
    pub fn word(&self) -> &'static str {
        match &self.action {
            Action::Command(command) => command.word(),
            Action::Reload => "reload",
            Action::Expect(_) | Action::Cues(_) => "expect",
        }
    }

    /// Its command, unless it is an `expect` or a `reload`.
    pub fn command(&self) -> Option<&Command> {
        if let Action::Command(command) = &self.action { Some(command) } else { None }
    }

    /// The refusal that it expects.
    pub fn error(&self) -> Option<ErrorCode> {
        self.error
    }
}

impl std::fmt::Debug for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Step").field("do", &self.word()).finish_non_exhaustive()
    }
}

/// Every word that a step's `do` may be.
pub(super) fn verbs() -> impl Iterator<Item = &'static str> {
    // A subscription would take cues and events from the run, so it is no step.
    let commands = Command::WORDS.iter().copied().filter(|word| *word != "subscribe");
    commands.chain(["expect", "reload"])
}

impl Script {
    /// The steps that could be read, and the whole document's report.
    pub fn read(document: &Document) -> (Self, Diagnostics) {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Head {
            seed: Option<u64>,
            #[serde(rename = "steps")]
            _steps: Option<IgnoredAny>,
        }

        let words = verbs().collect();
        let mut reader = ScriptReader { document, words, found: Vec::new(), errors: 0 };
        let mut script = Self::default();
        if let Some(node) = document.script() {
            let head = reader.note(document.read::<Head>(node));
            script.seed = head.and_then(|head| head.seed).unwrap_or_default();
            for node in node.get("steps").into_iter().flat_map(Node::elements) {
                if script.steps.len() > MOST_STEPS {
                    let message = format!("a script may have at most {MOST_STEPS} steps");
                    reader.report([document.error_at(node, message)]);
                    break;
                }
                if reader.errors < ERRORS {
                    let steps = reader.step(node).map(|step| for_each_bench(document, step));
                    script.steps.extend(steps.into_iter().flatten());
                }
            }
        }
        script.last_cues = script.steps.iter().rposition(|s| matches!(s.action, Action::Cues(_)));
        (script, document.report_with(reader.found, reader.errors >= ERRORS))
    }
}

struct ScriptReader<'a> {
    document: &'a Document,
    words: Vec<&'static str>,
    found: Vec<Diagnostic>,
    errors: usize,
}

impl ScriptReader<'_> {
    fn report(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            self.errors += usize::from(diagnostic.severity() == Severity::Error);
            self.found.push(diagnostic);
        }
    }

    fn note<T>(&mut self, result: Result<T, Diagnostics>) -> Option<T> {
        result.map_err(|diagnostics| self.report(diagnostics)).ok()
    }

    fn step(&mut self, node: &Node) -> Option<Step> {
        let document = self.document;
        let Some(verb) = node.get("do") else {
            let message = match node.is_table() {
                true => "the key \"do\" is missing",
                false => "a step is a table, such as { do = \"wait\", seconds = 1 }",
            };
            self.report([document.error_at(node, message)]);
            return None;
        };
        let word = self.note(document.keyword("do", verb, &self.words))?;
        let codes = || Vec::from_iter(ErrorCode::ALL.iter().map(|code| code.as_str()));
        let error = node.get("error").and_then(|code| {
            let word = self.note(document.keyword("error", code, &codes()))?;
            ErrorCode::ALL.iter().copied().find(|code| code.as_str() == word)
        });
        let action = self.note(action(document, word, node))?;
        let mut problems = problems(document, &action);
        if let Some(code) = error {
            // A step may use an unknown name on purpose, if it expects that very error. Any other
            // fault is still reported.
            let is_met = problems.iter().any(|problem| problem.error.code() == code);
            problems.0.retain(|problem| {
                let is_name = matches!(problem.error.cause(), Cause::Unknown { .. });
                problem.error.code() != code && (is_name || !is_met)
            });
        }
        self.report(document.locate_in(node, &problems));
        Some(Step { action, error, place: node.emptied() })
    }
}

/// A step that sets up a bench with a `count` stands for one step for each of those benches.
fn for_each_bench(document: &Document, step: Step) -> Vec<Step> {
    let pointer = match step.word() {
        "keep" | "configure" => "/bench",
        "set_modifier" | "learn" | "unlearn" => "/of/bench",
        _ => return vec![step],
    };
    let mut written = crate::base::json::to_value(&step.command());
    let first = Name::new(written.pointer(pointer).and_then(|it| it.as_str()).unwrap_or_default());
    let group = document.world().benches.get(&first).into_iter();
    let others = group.flat_map(|def| def.names(&first).skip(1)).filter_map(|name| {
        *written.pointer_mut(pointer)? = name.as_str().into();
        let command = Command::from_json(&written.to_string()).ok()?;
        let action = Action::Command(Box::new(command));
        Some(Step { action, error: step.error, place: step.place.clone() })
    });
    let mut steps = Vec::from_iter(others);
    steps.insert(0, step);
    steps
}

fn action(document: &Document, word: &str, node: &Node) -> Result<Action, Diagnostics> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Reload {}

    match word {
        "reload" => document.read(&node.without(&["do"])).map(|Reload {}| Action::Reload),
        "expect" if node.get("cues").is_some() => {
            document.read(&node.without(&["do"])).map(|ExpectCues { cues }| Action::Cues(cues))
        }
        "expect" => document.read(&node.without(&["do", "error"])).map(Action::Expect),
        _ => document.read(&node.without(&["error"])).map(Action::Command),
    }
}

fn problems(document: &Document, action: &Action) -> Problems {
    match action {
        Action::Command(command) => command.check(document.content()),
        Action::Expect(Expectation(row)) => {
            let mut checker = Checker::new(document.content());
            row.check(&mut checker);
            checker.finish()
        }
        Action::Reload | Action::Cues(_) => Problems::default(),
    }
}
