//! The Markdown table on stdout, and the progress bar on stderr.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub struct Table {
    bar: ProgressBar,
}

impl Table {
    pub fn new() -> Self {
        println!("| Work | Measured | Target | Met |\n|---|---|---|---|");
        let style = ProgressStyle::with_template("{msg:12} {wide_bar} {percent:>3}%");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear) }
    }

    pub fn begin(&self, group: &'static str) {
        self.bar.set_message(group);
        self.progress(0, 1);
    }

    pub fn progress(&self, done: u64, of: u64) {
        self.bar.set_length(of);
        self.bar.set_position(done);
    }

    pub fn row(&self, work: &str, measured: &str, target: &str, met: bool) {
        self.bar.suspend(|| {
            println!("| {work} | {measured} | {target} | {} |", if met { "yes" } else { "**no**" })
        });
    }

    /// A row that has no target.
    pub fn report(&self, work: &str, measured: &str) {
        self.bar.suspend(|| println!("| {work} | {measured} | | |"));
    }

    /// A row whose target is to be `times` as fast as a peer; under 1, to be within that of it.
    pub fn ratio(&self, work: &str, ours: f64, (peer, theirs): (&str, f64), times: f64) {
        let measured =
            format!("{} beside {} for {peer}: {}", time(ours), time(theirs), speed(theirs / ours));
        let target = if times < 1.0 {
            format!("within {}×", 1.0 / times)
        } else {
            format!("{times}× faster")
        };
        self.row(work, &measured, &target, theirs / ours >= times);
    }
}

fn speed(ratio: f64) -> String {
    if ratio >= 1.0 {
        format!("{ratio:.1}× faster")
    } else {
        format!("{:.1}× slower", 1.0 / ratio)
    }
}

/// Seconds, in a unit that suits them.
pub fn time(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")]
        .into_iter()
        .find(|(scale, _)| seconds * scale >= 1.0)
        .unwrap_or((1e9, "ns"));
    let value = seconds * scale;
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}
