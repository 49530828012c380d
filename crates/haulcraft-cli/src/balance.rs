//! What `haulcraft rates`, `costs` and `diff` have in common.

use std::collections::BTreeMap;

use haulcraft::planner::{Balancer, Costs};
use haulcraft::{Content, Name};

use crate::progress::Progress;
use crate::words::keyed;

#[derive(clap::Args)]
pub struct Choices {
    /// An item or #tag that is never crafted
    #[arg(long, value_name = "ITEM")]
    raw: Vec<String>,
    /// An item or #tag that is never crafted, and costs nothing
    #[arg(long, value_name = "ITEM")]
    free: Vec<String>,
    /// A recipe to use in place of its rivals
    #[arg(long, value_name = "RECIPE")]
    prefer: Vec<String>,
    /// A recipe to use only where nothing else will do
    #[arg(long, value_name = "RECIPE")]
    avoid: Vec<String>,
    /// The kind of bench to use where a recipe has a choice
    #[arg(long, value_name = "KIND")]
    bench: Vec<String>,
    /// Another file to include
    #[arg(long, value_name = "FILE")]
    pub content: Vec<String>,
    #[command(flatten)]
    pub reading: crate::disk::Reading,
}

impl Choices {
    pub fn balancer<'a>(&self, content: &'a Content) -> Balancer<'a> {
        let mut balancer = content.balancer();
        balancer = self.raw.iter().map(|it| keyed(content, it)).fold(balancer, Balancer::raw);
        balancer = self.free.iter().map(|it| keyed(content, it)).fold(balancer, Balancer::free);
        balancer = self.prefer.iter().map(String::as_str).fold(balancer, Balancer::prefer);
        balancer = self.avoid.iter().map(String::as_str).fold(balancer, Balancer::avoid);
        self.bench.iter().map(String::as_str).fold(balancer, Balancer::bench)
    }

    pub fn costs(&self, content: &Content) -> Result<Costs, haulcraft::Error> {
        let mut progress = Progress::new(content.items().len() as f64, "items costed");
        self.balancer(content).costs_with_progress(|done| progress.show(done as f64))
    }
}

/// Two decimals, or three digits of a small number.
pub fn figure(number: f64) -> String {
    let rounded = if number.abs() < 1.0 { format!("{number:.2e}") } else { format!("{number:.2}") };
    rounded.parse().unwrap_or(number).to_string()
}

/// `2 Iron ore, 0.5 Coal`.
pub fn amounts(content: &Content, counts: &BTreeMap<Name, f64>) -> String {
    let each =
        counts.iter().map(|(item, it)| format!("{} {}", figure(*it), content.title_of(item)));
    Vec::from_iter(each).join(", ")
}
