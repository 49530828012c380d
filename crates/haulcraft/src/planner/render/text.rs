use std::fmt::{self, Display, Formatter};

use super::printable;
use crate::base::SortedMap;
use crate::content::def::Amount;
use crate::planner::plan::Counts;
use crate::planner::{Plan, PlanFlow, PlanSource};

/// Deeper branches start a tree of their own, so that lines stay readable.
const DEEPEST: usize = 16;

impl Display for Plan {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_tree(f)?;
        self.write_steps(f)?;
        section(f, "From stock", self.stocked_amounts.iter().map(|it| self.amount(it)))?;
        section(f, "Left over", self.amounts(&self.leftover))?;
        section(f, "Cost", self.amounts(&self.cost))?;
        let times = self.seconds.iter().filter(|(_, seconds)| **seconds > 0.0);
        let times = times.map(|(station, seconds)| {
            let place =
                if station.is_empty() { "anywhere".into() } else { format!("at {station}") };
            format!("{} {place}", duration(*seconds))
        });
        section(f, "Time, at speed 1", times)?;
        section(f, "Missing", self.missing_amounts.iter().map(|it| self.amount(it)))?;
        if self.missing.is_empty() {
            writeln!(f, "\nNothing is missing.")?;
        }
        section(f, "Not followed", self.unfollowed.iter().map(ToString::to_string))?;
        if !self.complete {
            writeln!(
                f,
                "\nThe search hit its bound: the stock may allow a way that misses nothing."
            )?;
        }
        Ok(())
    }
}

impl Plan {
    fn write_tree(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut feeds: SortedMap<Option<usize>, Vec<&PlanFlow>> = SortedMap::new();
        for flow in &self.flows {
            feeds.entry(flow.to).or_default().push(flow);
        }
        // Each entry is a flow, what is drawn before it, what before its branches, and its depth.
        let root = |flow| (flow, String::new(), String::new(), 0);
        let mut open: Vec<_> = feeds.remove(&None).into_iter().flatten().rev().map(root).collect();
        while let Some((flow, lead, indent, depth)) = open.pop() {
            write!(f, "{lead}{} {}", flow.count, printable(self.title(&flow.item)))?;
            f.write_str(if flow.tool { " as a tool" } else { "" })?;
            let PlanSource::Step(index) = flow.from else {
                let source = if flow.from == PlanSource::Stock { "in stock" } else { "missing" };
                writeln!(f, " ({source})")?;
                continue;
            };
            if depth == DEEPEST && feeds.contains_key(&Some(index)) {
                writeln!(f, " (step {}, below)", index + 1)?;
                open.insert(0, root(flow));
                continue;
            }
            let Some(branches) = feeds.remove(&Some(index)) else {
                writeln!(f, " (step {})", index + 1)?;
                continue;
            };
            let step = &self.steps[index];
            writeln!(f, " (step {}: {} x {})", index + 1, step.times, printable(&step.title))?;
            for (from_last, branch) in branches.into_iter().rev().enumerate() {
                let (fork, stem) =
                    if from_last == 0 { ("└─ ", "   ") } else { ("├─ ", "│  ") };
                open.push((
                    branch,
                    format!("{indent}{fork}"),
                    format!("{indent}{stem}"),
                    depth + 1,
                ));
            }
        }
        Ok(())
    }

    fn write_steps(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let width = self.steps.len().to_string().len();
        let lines = self.steps.iter().zip(1..).map(|(step, number)| {
            let mut line = format!("{number:>width$}. {} x {}", step.times, step.title);
            line.extend(step.station.iter().map(|station| format!(" at {station}")));
            if step.batch < step.times {
                line += &format!(", {} at a time", step.batch);
            }
            if step.contested {
                line += &format!(
                    ", from {}",
                    self.amounts(&step.inputs).collect::<Vec<_>>().join(", ")
                );
            }
            line
        });
        section(f, "Steps", lines)
    }

    fn amounts(&self, counts: &Counts) -> impl Iterator<Item = String> {
        counts.iter().map(|(name, count)| format!("{count} {}", self.title(name)))
    }

    fn amount(&self, amount: &Amount) -> String {
        let text = amount.to_string();
        match text.split_once(' ') {
            Some((count, rest)) if let Some(traits) = rest.strip_prefix(amount.item.as_str()) => {
                format!("{count} {}{traits}", self.title(&amount.item))
            }
            _ => text,
        }
    }
}

fn section(f: &mut Formatter<'_>, title: &str, lines: impl Iterator<Item = String>) -> fmt::Result {
    for (index, line) in lines.enumerate() {
        if index == 0 {
            writeln!(f, "\n{title}")?;
        }
        writeln!(f, "  {}", printable(&line))?;
    }
    Ok(())
}

fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..120.0 => (seconds, "s"),
        ..7200.0 => (seconds / 60.0, "min"),
        _ => (seconds / 3600.0, "h"),
    };
    format!("{} {unit}", (value * 100.0).round() / 100.0)
}
