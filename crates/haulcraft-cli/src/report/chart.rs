//! Charts over time. Shapes are SVG that stretches, and labels are HTML that does not.

use haulcraft::scenario::{Activity, Series, Usage};

use super::html::{duration, number, percent, text, unit};

/// The drawing's own units, which the page stretches to fit.
const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 100.0;
/// Rates and shares are averaged into about this many bars, which evens out single crafts.
const BARS: usize = 60;

/// The time axis that all charts share.
pub struct Axis {
    seconds: Vec<f64>,
    /// The points at which bars meet.
    edges: Vec<usize>,
}

/// A line on a chart: its CSS class, and its corners as seconds and values.
pub struct Line {
    class: &'static str,
    corners: Vec<(f64, f64)>,
}

impl Axis {
    /// None unless time has passed.
    pub fn new(seconds: Vec<f64>) -> Option<Self> {
        let last = seconds.len().checked_sub(1).filter(|last| *last > 0)?;
        let stride = last.div_ceil(BARS);
        // The last bar takes what is left over, as a sliver would show a wild rate.
        let edges = (0..last / stride).map(|bar| bar * stride).chain([last]).collect();
        Some(Self { seconds, edges })
    }

    fn start(&self) -> f64 {
        self.seconds[0]
    }

    pub fn length(&self) -> f64 {
        self.seconds[self.seconds.len() - 1] - self.start()
    }

    fn x(&self, seconds: f64) -> f64 {
        WIDTH * (seconds - self.start()) / self.length()
    }

    /// The start, end and mean of each bar, from values that hold up to each point.
    fn bars(&self, values: &[f64]) -> Vec<(f64, f64, f64)> {
        let area = |at: usize| values[at] * (self.seconds[at] - self.seconds[at - 1]);
        let bars = self.edges.windows(2).map(|edge| {
            let (from, to) = (self.seconds[edge[0]], self.seconds[edge[1]]);
            (from, to, (edge[0] + 1..=edge[1]).map(area).sum::<f64>() / (to - from))
        });
        bars.collect()
    }

    pub fn counts(&self, class: &'static str, counts: &[u64]) -> Line {
        let corners = self.seconds.iter().zip(counts).map(|(at, count)| (*at, *count as f64));
        Line { class, corners: corners.collect() }
    }

    fn rates(&self, class: &'static str, rates: &[f64]) -> Line {
        let steps = self.bars(rates).into_iter().flat_map(|(a, b, rate)| [(a, rate), (b, rate)]);
        Line { class, corners: steps.collect() }
    }

    /// Running sums by their classes, as rates. With only a few to a bar, a rate would be all
    /// spikes, so those are drawn as they are.
    pub fn flows(&self, title: &str, series: &Series, sums: &[(&'static str, &[u64])]) -> String {
        let is_steady = sums.iter().any(|(_, sums)| sums[sums.len() - 1] >= 3 * BARS as u64);
        let lines = sums.iter().map(|(class, sums)| match is_steady {
            true => self.rates(class, &series.per_minute(sums)),
            false => self.counts(class, sums),
        });
        self.chart(title, if is_steady { "a minute" } else { "so far" }, &Vec::from_iter(lines))
    }

    /// Times along the bottom, at most about `most` of them.
    pub fn labels(&self, most: f64) -> String {
        let (length, symbol) = unit(self.length());
        let step = length * round_up(self.length() / length / most, &[1.0, 2.0, 5.0]);
        let first = (self.start() / step).ceil();
        let times = (0..).map(|index| (first + f64::from(index)) * step);
        let shown = times.take(most as usize + 1).filter(|at| self.x(*at) <= 0.96 * WIDTH);
        let labels = shown.map(|at| {
            let left = 100.0 * self.x(at) / WIDTH;
            format!(r#"<span style="left:{left:.1}%">{} {symbol}</span>"#, number(at / length))
        });
        format!(r#"<div class="times">{}</div>"#, String::from_iter(labels))
    }

    /// Lines on one scale from 0, each filled below.
    pub fn chart(&self, title: &str, measure: &str, lines: &[Line]) -> String {
        let values = lines.iter().flat_map(|line| &line.corners).map(|(_, value)| *value);
        let highest = values.fold(0.0, f64::max);
        let top = if highest > 0.0 { round_up(highest, &[1.0, 2.0, 4.0, 6.0, 8.0]) } else { 1.0 };
        let shapes = lines.iter().map(|Line { class, corners }| {
            let corner = |(at, value): &(f64, f64)| {
                format!("{:.1},{:.1} ", self.x(*at), HEIGHT * (1.0 - value / top))
            };
            let points = String::from_iter(corners.iter().map(corner));
            format!(
                r#"<g class="{class}"><polygon points="0,{HEIGHT} {points}{WIDTH},{HEIGHT}"/><polyline points="{points}"/></g>"#
            )
        });
        format!(
            r#"<div class="chart"><div class="scale"><span>{}</span><span>0</span></div><small>{measure}</small>{}{}</div>"#,
            number(top),
            svg(&format!("{title} {measure}"), shapes),
            self.labels(5.0),
        )
    }

    /// Bars that are split by activity, each with its numbers as a tooltip.
    pub fn strip(&self, usage: &Usage) -> String {
        let layers = Activity::ALL.iter().map(|each| (each, self.bars(&usage.shares(*each))));
        let layers = Vec::from_iter(layers);
        let bars = (0..self.edges.len() - 1).map(|bar| {
            let (from, to, _) = layers[0].1[bar];
            let (x, width) = (self.x(from), self.x(to) - self.x(from));
            let mut tip = format!("{} to {}", duration(from), duration(to));
            let (mut y, mut rects) = (HEIGHT, String::new());
            for (activity, bars) in layers.iter().filter(|(_, bars)| bars[bar].2 > 0.0) {
                let height = HEIGHT * bars[bar].2;
                y -= height;
                tip += &format!(", {activity} {}", percent(bars[bar].2));
                rects += &format!(
                    r#"<rect class="{activity}" x="{x:.1}" y="{y:.1}" width="{:.1}" height="{height:.1}"/>"#,
                    width + 0.2,
                );
            }
            format!("<g><title>{tip}</title>{rects}</g>")
        });
        svg(&format!("How {} spent its time", usage.name()), bars)
    }
}

fn svg(title: &str, shapes: impl Iterator<Item = String>) -> String {
    format!(
        r#"<svg role="img" aria-label="{}" viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="none">{}</svg>"#,
        text(title),
        String::from_iter(shapes),
    )
}

/// The least of these digits times a power of ten that reaches `value`, noise aside.
fn round_up(value: f64, digits: &[f64]) -> f64 {
    let power = 10_f64.powf(value.log10().floor());
    let reaches = |digit: &&f64| **digit * power >= value * (1.0 - 1e-9);
    power * digits.iter().find(reaches).unwrap_or(&10.0)
}
