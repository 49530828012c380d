//! What happened, a line at a time.

use std::collections::{HashMap, VecDeque};

use haulcraft::scenario::{Run, Series, Step, StepResult};
use haulcraft::{Command, Economy, Event, EventKind, JobState, Name, ObjectId, Ticks, Topic};
use serde_json::{Value, json};

/// The topics that the short timeline draws on.
pub const TOPICS: &[Topic] =
    &[Topic::Items, Topic::Actors, Topic::Crafting, Topic::Effects, Topic::Pickups, Topic::Robots];

/// How many lines the short timeline shows from the start, and from the end.
const FIRST: usize = 50;
const LAST: usize = 10;

/// Takes a line's time, which is blank if it is that of the line before, and its text.
type Lines<'a> = &'a mut dyn FnMut(&str, &str);

/// Plays the whole run, and tells of every event, or else the notable ones at its start and end.
/// `observer` sees them all.
pub fn play(
    run: &mut Run,
    mut series: Option<&mut Series>,
    every_event: bool,
    output: Lines<'_>,
    mut observer: impl FnMut(&Economy, &Event),
) {
    let mut timeline = Timeline {
        output,
        every_event,
        count: 0,
        last: VecDeque::new(),
        shown: None,
        jobs: HashMap::new(),
    };
    let scenario = run.scenario().clone();
    run.observe(|economy, event| {
        observer(economy, event);
        // That the world is built is no news, but what then starts by itself is.
        if every_event || !is_setting(event.kind()) {
            timeline.event(economy, event);
        }
    });
    for step in scenario.steps() {
        let before = timeline.count;
        let both = |economy: &Economy, event: &Event| {
            observer(economy, event);
            timeline.event(economy, event);
        };
        let result = match &mut series {
            Some(series) => series.step(run, both),
            None => run.step(both),
        };
        let Some(result) = result.cloned() else { break };
        if let Some(text) = step_text(step, &result, timeline.count == before) {
            timeline.push(run.economy(), run.economy().now(), Entry::Text(text));
        }
    }
    timeline.finish(run.economy());
}

enum Entry {
    /// Put into words only if it is shown, as a long run has millions.
    Event(Event, Option<Job>),
    Text(String),
}

/// Who works on a job, which says more than the job's handle and outlasts it.
#[derive(Clone)]
struct Job {
    worker: ObjectId,
    recipe: Name,
    /// Whether it was held up, so that its running again is news.
    was_held: bool,
}

struct Timeline<'a> {
    jobs: HashMap<ObjectId, Job>,
    output: Lines<'a>,
    every_event: bool,
    count: usize,
    last: VecDeque<(Ticks, Entry)>,
    /// The time of the line before.
    shown: Option<Ticks>,
}

impl Timeline<'_> {
    fn event(&mut self, economy: &Economy, event: &Event) {
        let job = if self.every_event { None } else { self.follow_job(event) };
        if self.every_event || is_notable(event.kind(), job.as_ref()) {
            self.push(economy, event.tick(), Entry::Event(event.clone(), job));
        }
    }

    /// The job that an event is about, if any.
    fn follow_job(&mut self, event: &Event) -> Option<Job> {
        let id = event.object()?;
        match event.kind() {
            EventKind::JobAccepted { recipe, crafter, bench, .. } => {
                let worker = bench.map(ObjectId::from).or(crafter.map(ObjectId::from))?;
                self.jobs.insert(id, Job { worker, recipe: recipe.clone(), was_held: false });
            }
            EventKind::JobChanged { state, .. } => match state {
                JobState::Queued | JobState::Paused | JobState::Blocked => {
                    self.jobs.get_mut(&id)?.was_held = true;
                }
                JobState::Running => {}
                _ => return self.jobs.remove(&id),
            },
            _ => {}
        }
        self.jobs.get(&id).cloned()
    }

    fn push(&mut self, economy: &Economy, tick: Ticks, entry: Entry) {
        self.count += 1;
        if self.every_event || self.count <= FIRST {
            return self.print(economy, tick, entry);
        }
        if self.last.len() == LAST {
            self.last.pop_front();
        }
        self.last.push_back((tick, entry));
    }

    fn print(&mut self, economy: &Economy, tick: Ticks, entry: Entry) {
        let text = match entry {
            Entry::Event(event, None) => economy.event_text(&event),
            Entry::Event(event, Some(job)) => job_text(economy, &event, &job),
            Entry::Text(text) => text,
        };
        // The full list has a time on every line, so that it can be searched.
        let time = match self.shown.replace(tick) == Some(tick) && !self.every_event {
            true => String::new(),
            false => format!("{:.2} s", economy.content().seconds(tick)),
        };
        (self.output)(&time, &text);
    }

    fn finish(mut self, economy: &Economy) {
        if !self.every_event && self.count > FIRST + LAST {
            let hidden = self.count - FIRST - LAST;
            (self.output)("...", &format!("{hidden} more lines; --events shows all"));
            self.shown = None;
        }
        while let Some((tick, entry)) = self.last.pop_front() {
            self.print(economy, tick, entry);
        }
    }
}

fn is_setting(kind: &EventKind) -> bool {
    use EventKind::*;
    matches!(
        kind,
        Moved { .. }
            | HealthChanged { .. }
            | WalletChanged { .. }
            | Equipped { .. }
            | SectionChanged { .. }
            | StatusChanged { .. }
    )
}

fn is_notable(kind: &EventKind, job: Option<&Job>) -> bool {
    use EventKind::*;
    match kind {
        JobChanged { state: JobState::Running, .. } => job.is_none_or(|job| job.was_held),
        JobChanged { state: JobState::Completed, .. } | JobProgressed { .. } => false,
        Loaded | CooldownChanged { .. } | RoutesChanged => false,
        LightChanged { .. } | FuelChanged { .. } | HomeChanged { .. } => false,
        _ => true,
    }
}

fn job_text(economy: &Economy, event: &Event, job: &Job) -> String {
    let (worker, text) = (economy.label(job.worker), economy.event_text(event));
    let label = event.object().map(|id| economy.label(id)).unwrap_or_default();
    let predicate = text.strip_prefix(label.as_str()).unwrap_or(&text);
    match event.kind() {
        EventKind::JobAccepted { count, .. } => format!("{worker} takes on {count} {}", job.recipe),
        EventKind::Crafted { .. } | EventKind::ToolBroke { .. } => format!("{worker}{predicate}"),
        _ => format!("{worker}'s {} job{predicate}", job.recipe),
    }
}

/// A line for a step that failed, was refused, or did something that no event told of.
fn step_text(step: &Step, result: &StepResult, was_silent: bool) -> Option<String> {
    let reason = result.message().and_then(|message| message.lines().next());
    match (result.is_ok(), reason, step.command()) {
        (false, ..) => Some(format!("FAILED: `{}` on line {}", step.word(), result.line()?)),
        (true, Some(reason), _) => {
            Some(format!("`{}` is refused, as expected: {reason}", step.word()))
        }
        (true, None, Some(Command::Wait(_))) => None,
        (true, None, Some(Command::Deploy(deploy))) => {
            let [actor, item] = [json!(deploy.actor), json!(deploy.item)].map(|v| value_text(&v));
            Some(format!("{actor} deploys {item}"))
        }
        (true, None, Some(command))
            if was_silent || matches!(command, Command::All(_) | Command::Destroy(_)) =>
        {
            Some(command_text(&json!(command)))
        }
        (true, None, None) if step.word() == "reload" => {
            Some("the economy is saved and reloaded".into())
        }
        _ => None,
    }
}

/// A command much as it was written, such as `move 3 ore from chest to player.backpack`.
fn command_text(command: &Value) -> String {
    const ORDER: [&str; 7] = ["do", "items", "stack", "steps", "container", "from", "to"];
    let mut fields = Vec::from_iter(command.as_object().into_iter().flatten());
    fields
        .sort_by_key(|(key, _)| ORDER.iter().position(|first| first == key).unwrap_or(ORDER.len()));
    let words = fields.into_iter().map(|(key, value)| match (key.as_str(), value) {
        ("do" | "items" | "stack" | "steps" | "container", _) => value_text(value),
        (_, Value::Bool(true)) => format!("({key})"),
        _ => format!("{key} {}", value_text(value)),
    });
    Vec::from_iter(words).join(" ")
}

fn value_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(list) if list.first().is_some_and(Value::is_number) => {
            super::tables::place(value)
        }
        Value::Array(list) => Vec::from_iter(list.iter().map(value_text)).join(", "),
        Value::Object(fields) if fields.contains_key("do") => command_text(value),
        _ => value.to_string(),
    }
}
