//! FactorioLab's data sets: Factorio, its overhauls, and other factory games.

mod names;
mod roles;
mod scale;
mod schema;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use self::names::Names;
use self::roles::Role;
use self::schema::{Amounts, DataSet, Number, Row};
use crate::book::{Bonus, Book, Item};
use crate::report::Findings;
use crate::text::Text;
use crate::{Error, Import};

/// The most inputs and outputs that a recipe may have in all.
const MAX_LINES: usize = 1000;

/// Imports a FactorioLab `data.json`. Ids are kept, and a recipe's producers are its stations.
///
/// # Errors
///
/// If the file cannot be read, is over 32 MiB or is not a data set. A single recipe that cannot be
/// carried over is no error: it is in the report.
pub fn factoriolab(path: impl AsRef<Path>) -> Result<Import, Error> {
    let set: DataSet = Text::read(path.as_ref())?.json()?;
    let mut importer = Importer {
        listed: set.items.iter().rev().map(|item| (&*item.id, item)).collect(),
        book: Book { source: "a FactorioLab data set", ..Book::default() },
        ..Importer::default()
    };
    // Listed items choose their names first, in the order of the file.
    for item in set.items.iter().filter(|item| item.technology.is_none()) {
        importer.item(&item.id);
    }
    let mut rows = Vec::new();
    for row in &set.recipes {
        match importer.flow(row) {
            Ok(flow) => rows.push((row, flow)),
            Err(reason) => importer.findings.leave_out(&row.id, reason),
        }
    }
    let excluded = set.defaults.as_ref().and_then(|defaults| defaults.excluded_recipes.as_deref());
    let mut roles = roles::assign(&rows, excluded.unwrap_or_default());
    roles::favour_home(&rows, &set.items, &mut roles);
    for ((row, flow), role) in rows.iter().zip(roles) {
        importer.recipe(row, flow, role);
    }
    for item in set.items.iter().filter(|item| !importer.defined.contains(&item.id)) {
        importer.findings.change(&item.id, "technologies are not items");
    }
    Ok(Import::new(importer.book, importer.findings))
}

/// What one run of a row takes and gives on average. Every amount is above zero.
struct Flow {
    seconds: f64,
    inputs: Vec<(String, f64)>,
    outputs: Vec<(String, f64)>,
}

impl Flow {
    fn takes(&self, item: &str) -> f64 {
        self.inputs.iter().filter(|(input, _)| input == item).map(|(_, amount)| amount).sum()
    }
}

#[derive(Default)]
struct Importer<'a> {
    listed: HashMap<&'a str, &'a schema::Item>,
    /// The ids of the items in the book.
    defined: HashSet<String>,
    item_names: Names,
    recipe_names: Names,
    book: Book,
    findings: Findings,
}

impl Importer<'_> {
    /// The item's name in the book, to which its first mention adds it.
    fn item(&mut self, id: &str) -> String {
        let name = self.item_names.of(id, &mut self.findings);
        if !self.defined.insert(id.to_owned()) {
            return name;
        }
        let mut item = Item { stack: u32::MAX, ..Item::default() };
        if let Some(&listed) = self.listed.get(id) {
            item.name = listed.name.clone().filter(|name| !name.trim().is_empty());
            item.tags.extend(listed.category.as_deref().map(names::legal));
            if let Some(stack) = listed.stack.as_ref().and_then(Number::positive) {
                item.stack = stack.ceil() as u32;
            }
            self.abilities(&name, listed);
        } else {
            self.findings.change(&name, "used by a recipe but not listed as an item: added");
        }
        if item.stack == u32::MAX {
            self.findings.change(&name, "no stack size, as for a fluid: stacks without limit");
        }
        self.book.items.insert(name.clone(), item);
        name
    }

    fn abilities(&mut self, name: &str, item: &schema::Item) {
        if let Some(machine) = &item.machine {
            let speed = machine.speed.as_ref().and_then(Number::positive);
            let speed = speed.filter(|speed| (1e-6..=1e6).contains(speed));
            if speed.is_none() {
                self.findings.change(name, "machine without a fixed speed: given speed 1");
            }
            self.book.machines.insert(name.to_owned(), speed.unwrap_or(1.0));
            self.findings.change(
                name,
                "machines keep their speed, but not power, pollution or module slots",
            );
            for (used, _) in machine.consumption.iter().flat_map(|amounts| &amounts.0) {
                let reason = format!("a machine's own use of {used} while it works is dropped");
                self.findings.change(name, reason);
            }
        }
        let others =
            [item.module, item.beacon, item.belt, item.pipe, item.cargo_wagon, item.fluid_wagon];
        if item.fuel.is_some() || others.iter().any(Option::is_some) {
            self.findings.change(
                name,
                "fuels, modules, beacons, belts, pipes and wagons become plain items",
            );
        }
    }

    fn flow(&mut self, row: &Row) -> Result<Flow, String> {
        if row.has("technology") {
            return Err("research makes a technology, not an item".to_owned());
        }
        let seconds = row.time.as_ref().map_or(Ok(0.0), number)?;
        if seconds < 0.0 {
            return Err("its time is negative".to_owned());
        }
        let (mut inputs, mut outputs) = (amounts(&row.inputs)?, amounts(&row.outputs)?);
        if inputs.len() + outputs.len() > MAX_LINES {
            return Err(format!("it has more than {MAX_LINES} inputs and outputs"));
        }
        let is_zero = |(_, amount): &(String, f64)| amount.abs() < 1e-10;
        if row.has("burn") && inputs.len() == 1 && inputs.iter().chain(&outputs).all(is_zero) {
            return Ok(self.burning(row, seconds, inputs, outputs));
        }
        let zeros = inputs.extract_if(.., |line| is_zero(line)).count()
            + outputs.extract_if(.., |line| is_zero(line)).count();
        if inputs.is_empty() && outputs.is_empty() {
            return Err("it neither takes nor gives any item".to_owned());
        }
        if zeros > 0 {
            self.findings.change(&row.id, "an amount of zero is dropped");
        }
        let negatives = |side: &mut Vec<(String, f64)>| -> Vec<(String, f64)> {
            side.extract_if(.., |line| line.1 < 0.0).map(|(item, amount)| (item, -amount)).collect()
        };
        let (given, taken) = (negatives(&mut inputs), negatives(&mut outputs));
        if !(given.is_empty() && taken.is_empty()) {
            self.findings.change(&row.id, "a negative amount is moved to the other side");
        }
        inputs.extend(taken);
        outputs.extend(given);
        Ok(Flow { seconds, inputs, outputs })
    }

    /// A burning row's amounts are zero because FactorioLab derives them from the machine's power.
    fn burning(
        &mut self,
        row: &Row,
        time: f64,
        fuel: Vec<(String, f64)>,
        left: Vec<(String, f64)>,
    ) -> Flow {
        let burn_time = || {
            let megajoules =
                self.listed.get(&*fuel[0].0)?.fuel.as_ref()?.value.as_ref()?.positive()?;
            let machine = self.listed.get(&**row.producers().first()?)?.machine.as_ref()?;
            Some(megajoules * 1000.0 / machine.usage.as_ref()?.positive()?)
        };
        let seconds = burn_time().unwrap_or(time);
        self.findings
            .change(&row.id, "burning: one fuel gives one residue, at its first producer's power");
        let one_each =
            |side: Vec<(String, f64)>| side.into_iter().map(|(item, _)| (item, 1.0)).collect();
        Flow { seconds, inputs: one_each(fuel), outputs: one_each(left) }
    }

    fn recipe(&mut self, row: &Row, flow: &Flow, role: Role) {
        let scale::Scaled { mut recipe, factor, rounded } = match scale::scale(flow) {
            Ok(scaled) => scaled,
            Err(reason) => return self.findings.leave_out(&row.id, reason),
        };
        for amount in recipe.inputs.iter_mut().chain(&mut recipe.outputs) {
            amount.item = self.item(&amount.item);
        }
        for output in recipe.outputs.iter().filter(|_| role.makes_raw()) {
            self.book.items.entry(output.item.clone()).and_modify(|item| item.raw = true);
        }
        let mut seen = HashSet::new();
        for producer in row.producers().iter().filter(|&producer| seen.insert(producer)) {
            recipe.stations.push(self.item_names.of(producer, &mut self.findings));
        }
        recipe.plan = role.plan();

        let name = self.recipe_names.fresh(&row.id, &mut self.findings);
        if factor > 1 {
            let reason = "fractional amounts: inputs, outputs and seconds are multiplied alike";
            self.findings.change(&format!("{name} x{factor}"), reason);
        }
        let by_chance = recipe.outputs.iter().any(|output| output.chance.is_some());
        let notes = [
            role.note(),
            row.time.is_none().then_some("has no time: takes none"),
            by_chance.then_some("an output's remaining fraction is the chance of one more"),
            rounded.then_some("rounded: a chance to six decimals, or an input by at most 0.01%"),
            row.has("locked").then_some("available at once, without its research"),
            row.locations.as_ref().map(|_| "available everywhere, not only at its locations"),
            row.part.map(|_| "launch: the time to build the rocket is not added"),
        ];
        notes.into_iter().flatten().for_each(|note| self.findings.change(&name, note));
        self.productivity(row, &name);
        self.book.recipes.insert(name, recipe);
    }

    /// Gives a recipe the bonus that is built into some of its producers.
    fn productivity(&mut self, row: &Row, recipe: &str) {
        let mut seen = HashSet::new();
        for producer in row.producers().iter().filter(|&producer| seen.insert(producer)) {
            let machine = self.listed.get(&**producer).and_then(|item| item.machine.as_ref());
            let share =
                machine.and_then(|it| it.base_effect.as_ref()?.productivity.as_ref()?.positive());
            let Some(share) = share.filter(|share| *share <= 1e6 && row.outputs.is_some()) else {
                continue;
            };
            // A modifier would multiply the catalyst too.
            if row.catalyst.as_ref().is_some_and(|catalyst| !catalyst.0.is_empty()) {
                self.findings
                    .change(recipe, "has a catalyst: its machine's productivity is dropped");
                continue;
            }
            let station = self.item_names.of(producer, &mut self.findings);
            self.findings.change(&station, "a machine's own productivity becomes modifiers");
            self.book.bonuses.push(Bonus { station, recipe: recipe.into(), output: 1.0 + share });
        }
    }
}

fn number(number: &Number) -> Result<f64, String> {
    number.0.clone().map_err(|text| format!("{text:?} is neither a number nor a fraction"))
}

fn amounts(side: &Option<Amounts>) -> Result<Vec<(String, f64)>, String> {
    let lines = side.iter().flat_map(|amounts| &amounts.0);
    lines.map(|(item, amount)| Ok((item.clone(), number(amount)?))).collect()
}
