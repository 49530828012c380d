use super::printable;
use crate::planner::Plan;

impl Plan {
    /// A table with the columns `kind,name,count,station,seconds`. A row's kind is `goal`,
    /// `craft`, `uses`, `missing`, `leftover`, `cost` or `station`.
    pub fn to_csv(&self) -> String {
        let mut csv = String::from("kind,name,count,station,seconds\n");
        for (item, count) in &self.goals {
            csv += &format!("goal,{},{count},,\n", cell(item));
        }
        for step in &self.steps {
            let (recipe, station) =
                (cell(&step.recipe), cell(step.station.as_deref().unwrap_or("")));
            csv += &format!("craft,{recipe},{},{station},{}\n", step.times, step.seconds);
        }
        let totals = [&self.uses, &self.missing, &self.leftover, &self.cost];
        for (kind, counts) in ["uses", "missing", "leftover", "cost"].into_iter().zip(totals) {
            for (name, count) in counts {
                csv += &format!("{kind},{},{count},,\n", cell(name));
            }
        }
        for (station, seconds) in &self.seconds {
            csv += &format!("station,,,{},{seconds}\n", cell(station));
        }
        csv
    }
}

/// A spreadsheet runs a cell that starts like a formula, even a quoted one, unless an apostrophe
/// leads. Some split rows at semicolons, so those are quoted too.
pub(in crate::planner) fn cell(name: &str) -> String {
    let guard = if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = format!("{guard}{}", printable(name));
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
