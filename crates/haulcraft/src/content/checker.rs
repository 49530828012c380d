use super::def::{Amount, List, Named, listed};
use super::problem::{PathStep, Problem, Problems, Severity};
use super::{Content, Selection};
use crate::base::{
    Error, Fixed, ItemId, Name, NameKind, Point, Position, Result, Ticks, Value, length_from_f64,
};

/// Spelling suggestions cost a pass over all names each, so only the first problems get one.
const SUGGESTIONS: usize = 200;
/// The pairs of letters that they may compare in all, so that many or long names get fewer.
const SUGGESTION_WORK: usize = 100_000_000;

/// Validates definitions, collecting every problem with the path to it. Each method notes what is
/// wrong and gives `None`, so that checking goes on.
pub(crate) struct Checker<'a> {
    pub content: &'a Content,
    path: Vec<PathStep>,
    problems: Vec<Problem>,
}

impl<'a> Checker<'a> {
    pub fn new(content: &'a Content) -> Self {
        Self { content, path: Vec::new(), problems: Vec::new() }
    }

    pub fn finish(self) -> Problems {
        Problems(self.problems)
    }

    /// Runs `check` for a call during play, which is refused with the first error.
    pub fn strict<T>(content: &'a Content, check: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let mut checker = Self::new(content);
        let value = check(&mut checker);
        checker.finish().into_result()?;
        Ok(value)
    }

    /// Runs `check` one key or index further in.
    pub fn at<T>(&mut self, step: impl Into<PathStep>, check: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step.into());
        let value = check(self);
        self.path.pop();
        value
    }

    /// Checks a field if it is given.
    pub fn field<V, T>(
        &mut self,
        key: &str,
        value: &Option<V>,
        check: impl FnOnce(&mut Self, &V) -> Option<T>,
    ) -> Option<T> {
        value.as_ref().and_then(|value| self.at(key, |cx| check(cx, value)))
    }

    /// Checks each entry of a list, and keeps the good ones.
    pub fn list<V, T>(
        &mut self,
        key: &str,
        list: &Option<List<V>>,
        check: impl FnMut(&mut Self, &V) -> Option<T>,
    ) -> Vec<T> {
        self.entries(key, listed(list), check)
    }

    pub fn entries<V, T>(
        &mut self,
        key: impl Into<PathStep>,
        list: &[V],
        mut check: impl FnMut(&mut Self, &V) -> Option<T>,
    ) -> Vec<T> {
        if list.is_empty() {
            return Vec::new();
        }
        self.at(key, |cx| {
            list.iter()
                .enumerate()
                .filter_map(|(i, value)| cx.at(i, |cx| check(cx, value)))
                .collect()
        })
    }

    /// Checks each definition of a table, in the order of their names.
    pub fn table<V, T>(
        &mut self,
        key: &str,
        table: &Named<V>,
        mut check: impl FnMut(&mut Self, &Name, &V) -> T,
    ) -> Vec<T> {
        self.at(key, |cx| {
            let each = table.iter().map(|(name, value)| {
                cx.at(name, |cx| {
                    cx.require(!name.is_empty(), "a name may not be blank");
                    check(cx, name, value)
                })
            });
            each.collect()
        })
    }

    pub fn report(&mut self, severity: Severity, error: Error) {
        self.problems.push(Problem { severity, path: self.path.clone(), error });
    }

    /// Takes over another checker's problem, as found from here.
    pub fn adopt(&mut self, problem: Problem) {
        self.problems.push(Problem { path: [&self.path[..], &problem.path].concat(), ..problem });
    }

    pub fn error(&mut self, message: impl Into<String>) {
        self.report(Severity::Error, Error::invalid(message));
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.report(Severity::Warning, Error::invalid(message));
    }

    pub fn require(&mut self, holds: bool, message: &str) -> Option<()> {
        if !holds {
            self.error(message);
        }
        holds.then_some(())
    }

    pub fn ok<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.report(Severity::Error, error)).ok()
    }

    /// How many names a misspelling is worth comparing with.
    fn patience(&self, name: &str, names: usize) -> usize {
        let work = name.len().saturating_pow(2).saturating_mul(names).max(1);
        if self.problems.len() < SUGGESTIONS.min(SUGGESTION_WORK / work) { usize::MAX } else { 0 }
    }

    /// Looks a name up in a table.
    pub fn named<'t, T>(
        &mut self,
        kind: NameKind,
        table: &'t Named<T>,
        name: &Name,
    ) -> Option<&'t T> {
        let known = table.keys().map(Name::as_str).take(self.patience(name, table.len()));
        self.ok(table.get(name).ok_or_else(|| Error::unknown(kind, name, known)))
    }

    pub fn item(&mut self, name: &Name) -> Option<ItemId> {
        self.ok(self.content.find_item(name, self.patience(name, self.content.items().len())))
    }

    /// An amount that may name a tag or alternatives. `allowed` lists which of `chance`, `wear`
    /// and `keeps` have a meaning here.
    pub fn selection_with(&mut self, amount: &Amount, allowed: &[&str]) -> Option<Selection> {
        let given = [
            ("chance", amount.chance.is_some(), "outputs"),
            ("wear", amount.wear.is_some(), "tools"),
            ("keeps", amount.keeps.is_some(), "outputs"),
        ];
        for (key, _, home) in
            given.iter().filter(|(key, given, _)| *given && !allowed.contains(key))
        {
            self.at(*key, |cx| {
                cx.error(format!("`{key}` has a meaning only in a recipe's {home}"))
            });
        }
        let patience = self.patience(&amount.item, self.content.items().len());
        self.ok(self.content.select_amount(amount, patience))
    }

    pub fn selection(&mut self, amount: &Amount) -> Option<Selection> {
        self.selection_with(amount, &[])
    }

    /// An amount of one item, from which stacks can be made.
    pub fn goods(&mut self, amount: &Amount) -> Option<Selection> {
        let selection = self.selection(amount)?;
        self.ok(selection.item(self.content)).map(|_| selection)
    }

    /// A number from 0 up.
    pub fn number(&mut self, key: &str, value: Option<f64>) -> Option<Fixed> {
        self.field(key, &value, |cx, value| cx.ok(Fixed::argument(*value, &format!("`{key}`"))))
    }

    /// A number above 0.
    pub fn positive(&mut self, key: &str, value: Option<f64>) -> Option<Fixed> {
        let number = self.number(key, value)?;
        self.at(key, |cx| cx.require(number > Fixed::ZERO, &format!("`{key}` must be above 0")))?;
        Some(number)
    }

    /// A number from 0 to 1.
    pub fn fraction(&mut self, key: &str, value: Option<f64>) -> Option<Fixed> {
        self.field(key, &value, |cx, value| {
            cx.require(
                (0.0..=1.0).contains(value),
                &format!("`{key}` must be from 0 to 1, not {value}"),
            )?;
            Fixed::from_f64(*value)
        })
    }

    /// Seconds, as the nearest tick.
    pub fn ticks(&mut self, key: &str, seconds: Option<f64>) -> Option<Ticks> {
        self.number(key, seconds).map(|seconds| self.content.ticks_of(seconds))
    }

    /// A distance, in stored steps.
    pub fn length(&mut self, key: &str, length: Option<f64>) -> Option<u32> {
        self.number(key, length).map(|length| length_from_f64(length.to_f64()))
    }

    /// A whole number within a range.
    pub fn whole(&mut self, key: &str, value: Option<u32>, min: u32, max: u32) -> Option<u32> {
        self.field(key, &value, |cx, value| {
            if *value > max {
                cx.error(format!("`{key}` may be {max} at most, not {value}"));
            } else if *value < min {
                cx.error(format!("`{key}` must be at least {min}, not {value}"));
            }
            (min..=max).contains(value).then_some(*value)
        })
    }

    pub fn point(&mut self, key: &str, point: Option<Point>) -> Option<Position> {
        self.field(key, &point, |cx, point| cx.ok(Position::new(*point)))
    }

    pub fn data(&mut self, key: &str, data: &Option<crate::base::Data>) -> crate::base::Data {
        self.field(key, data, |cx, data| {
            cx.ok(data.values().try_for_each(Value::check))?;
            Some(data.clone())
        })
        .unwrap_or_default()
    }

    /// The name of an object, or of one of its containers.
    pub fn object_name(&mut self, name: &Name) {
        if name.is_empty() || name.contains(['.', '/']) {
            self.error(format!("an object's name may not be blank or hold `.` or `/`: {name:?}"));
        }
    }
}
