use super::printable;
use crate::base::{Name, SortedMap};
use crate::planner::{Plan, PlanSource};

impl Plan {
    /// A Mermaid flowchart: supplies on the left, a box for each step, goals on the right.
    pub fn to_mermaid(&self) -> String {
        let mut chart = String::from("flowchart LR\n");
        let mut ids: SortedMap<(&str, &Name), String> = SortedMap::new();
        let ends = [("stock", &self.uses), ("missing", &self.missing), ("goal", &self.goals)];
        for (class, counts) in ends {
            for (index, (item, count)) in counts.iter().enumerate() {
                let (id, label) = (format!("{class}{index}"), label(self.title(item)));
                chart += &format!("  {id}([\"{class}: {count} {label}\"]):::{class}\n");
                ids.insert((class, item), id);
            }
        }
        for (index, step) in self.steps.iter().enumerate() {
            let at = step.station.as_ref().map_or(String::new(), |it| format!(" at {}", label(it)));
            chart += &format!("  step{index}[\"{} x {}{at}\"]\n", step.times, label(&step.title));
        }
        for flow in &self.flows {
            let end = |class| ids.get(&(class, &flow.item)).cloned();
            let from = match flow.from {
                PlanSource::Stock => end("stock"),
                PlanSource::Missing => end("missing"),
                PlanSource::Step(index) => Some(format!("step{index}")),
            };
            let to = flow.to.map_or_else(|| end("goal"), |index| Some(format!("step{index}")));
            let arrow = if flow.tool { "-.->" } else { "-->" };
            if let Some((from, to)) = from.zip(to) {
                chart += &format!(
                    "  {from} {arrow}|\"{} {}\"| {to}\n",
                    flow.count,
                    label(self.title(&flow.item))
                );
            }
        }
        chart
            + "  classDef stock stroke:#2e7d32\n"
            + "  classDef missing stroke:#c62828,stroke-width:2px\n"
            + "  classDef goal stroke-width:3px\n"
    }
}

/// Whatever could be markup to Mermaid, Markdown or HTML becomes a numbered entity.
pub(in crate::planner) fn label(name: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || " _-./".contains(c);
    let spell = |c: char| if plain(c) { c.to_string() } else { format!("#{};", u32::from(c)) };
    printable(name).chars().map(spell).collect()
}
