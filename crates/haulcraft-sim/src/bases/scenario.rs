//! Builds a base as a scenario, tightly or with room and tools to spare.

use serde_json::{Map, Value as Json, json};

use super::design::{BURN, Base, Line, Recipe};
use crate::generate::{Dice, tidy, with};

/// How long perishables last, in seconds. All work must be done in less.
const LIFE: u64 = 20_000;

/// How a base is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// Inputs just hold one unit, outputs just hold their stock, and each tool is there once.
    Tight,
    /// With slots and tools to spare.
    Roomy,
}

fn amount(item: &str, count: u64) -> Json {
    json!({ "item": item, "count": count })
}

fn point(dice: &Dice) -> Json {
    json!([dice.range(0, 8), dice.range(0, 8)])
}

impl Base {
    /// The scenario, in JSON. Its script ends by expecting the goal.
    pub fn scenario(&self, fit: Fit) -> String {
        // Both fits throw the same dice, and so differ in nothing else.
        let dice = Dice::new(!self.seed);
        let (benches, mut containers) = self.benches(&dice, fit);
        let (mut steps, mut ground) = (Vec::new(), Vec::new());
        for recipe in &self.recipes {
            let Recipe { product, count, supply, bench, .. } = recipe;
            let bench = format!("bench{bench}");
            steps.push(json!({ "do": "keep", "bench": bench, "recipe": product, "count": count, "supply": supply }));
        }
        self.stock(&dice, fit, &mut containers, &mut ground, &mut steps);
        if dice.percent(25) {
            let bench = format!("bench{}", dice.index(self.furnaces.len()));
            for speed in [0, 1] {
                steps.push(json!({ "do": "wait", "seconds": dice.range(0, 40) }));
                steps.push(json!({ "do": "configure", "bench": bench, "speed": speed }));
            }
        }
        let goal: Vec<_> = self.goal().map(|(item, count)| amount(item, count)).collect();
        steps.push(json!({ "do": "wait", "seconds": LIFE - 100 }));
        steps.push(json!({ "do": "expect", "total": goal }));
        let robots = (0..dice.range(1, 4))
            .map(|number| (format!("bot{number}"), json!({ "kind": "bot", "at": point(&dice) })));
        let robots: Map<_, _> = robots.collect();
        let mut world = json!({
            "items": self.item_table(&dice),
            "recipes": Map::from_iter(self.recipes.iter().map(|recipe| (recipe.product.clone(), recipe_def(recipe)))),
            "crafting": { "cap": dice.maybe(20, dice.range(1, 2)) },
            "robot_kinds": { "bot": { "slots": dice.range(1, 2), "speed": dice.range(2, 6) } },
            "robots": robots,
            "benches": benches,
            "containers": containers,
            "ground": ground,
            "script": { "steps": steps },
        });
        self.colonise(&mut world);
        format!("{:#}", tidy(world))
    }

    fn item_table(&self, dice: &Dice) -> Map<String, Json> {
        let mut items = Map::new();
        for (name, item) in &self.items {
            let spoils = item.perishes.then(|| json!({ "seconds": LIFE, "into": "rot" }));
            let remainder = item.has_remainder.then_some("jar");
            let def = json!({ "stack": item.stack, "weight": item.weight, "tags": item.tags, "spoils": spoils, "remainder": remainder });
            items.insert(name.clone(), def);
        }
        for waste in ["slag", "jar", "rot", "junk", "ash"] {
            items.insert(waste.into(), json!({ "stack": dice.range(3, 6), "weight": 1 }));
        }
        items.insert(
            "coal".into(),
            json!({ "stack": dice.range(1, 3), "fuel": BURN, "remainder": dice.maybe(40, "ash") }),
        );
        items
    }

    /// The slots and the weight of one unit, were it made of the items that it can count on.
    fn bulk(&self, recipe: &Recipe) -> (u64, u64) {
        let mut counts = std::collections::BTreeMap::new();
        let tools = recipe.tools.iter().map(|tool| (tool, 1));
        for (item, count) in recipe.lines.iter().map(|line| (&line.item, line.count)).chain(tools) {
            *counts.entry(item).or_insert(0) += count;
        }
        let each = counts.iter().map(|(item, count)| {
            (count.div_ceil(self.items[*item].stack), count * self.items[*item].weight)
        });
        each.fold((0, 0), |sum, (slots, weight)| (sum.0 + slots, sum.1 + weight))
    }

    /// The benches, and the hoppers that some of them share.
    fn benches(&self, dice: &Dice, fit: Fit) -> (Map<String, Json>, Map<String, Json>) {
        let (mut benches, mut hoppers) = (Map::new(), Map::new());
        let sharers = if dice.percent(20) { 2 } else { 0 };
        for (number, burns) in self.furnaces.iter().enumerate() {
            let shares = number < sharers;
            let fed = self
                .recipes
                .iter()
                .filter(|recipe| recipe.bench == number || (shares && recipe.bench < sharers));
            let (slots, weight) = fed
                .map(|recipe| self.bulk(recipe))
                .fold((1, 1), |most, bulk| (most.0.max(bulk.0), most.1.max(bulk.1)));
            let tight = match dice.range(0, 5) {
                0 => json!({ "slots": 30, "max_weight": weight }),
                1 => json!({ "slots": slots + 1 }),
                _ => json!({ "slots": slots }),
            };
            let input = with(
                json!({ "holds": dice.maybe(20, "junk") }),
                if fit == Fit::Tight { tight } else { json!({ "slots": 200 }) },
            );
            let input = match shares {
                true => {
                    hoppers.insert(
                        "hopper".into(),
                        with(input, json!({ "at": point(dice), "role": "private" })),
                    );
                    json!("hopper")
                }
                false => input,
            };
            let own = self.recipes.iter().filter(|recipe| recipe.bench == number);
            let stock: u64 = own.clone().map(|recipe| self.shelf(recipe)).sum();
            let waste = own.map(|recipe| self.waste(recipe)).max().unwrap_or(1);
            let output = json!({ "role": "provider", "slots": if fit == Fit::Tight { stock + waste } else { 400 } });
            let fuel = burns.then(
                || json!({ "slots": if fit == Fit::Tight { 1 } else { 200 }, "wants": "1 coal" }),
            );
            let bench = json!({ "at": point(dice), "station": "shop", "input": input, "output": output, "fuel": fuel });
            benches.insert(format!("bench{number}"), bench);
        }
        (benches, hoppers)
    }

    /// The slots that an order's product may take up. Robots may leave one of them half empty.
    fn shelf(&self, recipe: &Recipe) -> u64 {
        let stack = self.items[&recipe.product].stack;
        if recipe.is_goal {
            recipe.count.div_ceil(stack)
        } else {
            (recipe.count - 1 + recipe.yields).div_ceil(stack) + 1
        }
    }

    /// The slots that one unit's slag and jars may take up.
    fn waste(&self, recipe: &Recipe) -> u64 {
        let leaves_jars = |line: &&Line| line.tag.is_some() || self.items[&line.item].has_remainder;
        u64::from(recipe.slag > 0) + recipe.lines.iter().filter(leaves_jars).count() as u64
    }

    /// Puts the supply in a depot, in storage or on the ground.
    fn stock(
        &self,
        dice: &Dice,
        fit: Fit,
        containers: &mut Map<String, Json>,
        ground: &mut Vec<Json>,
        steps: &mut Vec<Json>,
    ) {
        let spare = |name: &str| if fit == Fit::Roomy && name.starts_with("tool") { 20 } else { 0 };
        let mut supply: Vec<_> =
            self.items.iter().map(|(name, item)| (&**name, item.supply + spare(name))).collect();
        supply.push(("coal", 400));
        supply.retain(|(_, count)| *count > 0);
        let makes_waste = self.recipes.iter().any(|recipe| self.waste(recipe) > 0);
        let has_storage = dice.percent(50) || makes_waste;
        containers.insert(
            "depot".into(),
            json!({ "at": point(dice), "role": "provider", "slots": 2000 }),
        );
        let role = if has_storage { "storage" } else { "provider" };
        containers
            .insert("store".into(), json!({ "at": point(dice), "role": role, "slots": 2000 }));
        // A first batch of perishables comes so long before all else that it rots where it is.
        let perishables = supply
            .iter()
            .filter(|(name, _)| self.items.get(*name).is_some_and(|item| item.perishes));
        let only_rots = |(name, _): &&(&str, u64)| {
            let is_met_by = |line: &Line| {
                line.item == *name
                    || line.tag.as_ref().is_some_and(|tag| self.items[*name].tags.contains(tag))
            };
            !self.recipes.iter().any(|recipe| recipe.lines.iter().all(is_met_by))
        };
        if let Some((name, _)) = dice.among(perishables.filter(only_rots)) {
            steps.push(
                json!({ "do": "add", "to": "depot", "items": amount(name, dice.range(1, 9)) }),
            );
            steps.push(json!({ "do": "wait", "seconds": LIFE + 10 }));
        }
        for (name, count) in supply {
            let items = amount(name, count);
            steps.push(match dice.pick(&["depot", "depot", "store", "ground"]) {
                "ground" if name != "coal" => {
                    json!({ "do": "spawn", "at": point(dice), "items": items })
                }
                "store" => json!({ "do": "add", "to": "store", "items": items }),
                _ => json!({ "do": "add", "to": "depot", "items": items }),
            });
            if name.starts_with("raw") && dice.percent(15) {
                let marked = with(amount(name, dice.range(1, 2)), json!({ "data": { "mark": 1 } }));
                steps.push(json!({ "do": "add", "to": "depot", "items": marked }));
            }
        }
        ground.extend(dice.percent(20).then(|| json!({ "at": point(dice), "items": "3 junk" })));
    }
}

fn recipe_def(recipe: &Recipe) -> Json {
    let line = |line: &Line| match &line.tag {
        Some(tag) => json!(format!("{} #{tag}", line.count)),
        None => amount(&line.item, line.count),
    };
    let mut outputs = vec![amount(&recipe.product, recipe.yields)];
    outputs.extend(
        (recipe.slag > 0).then(|| json!({ "item": "slag", "chance": recipe.slag as f64 / 100.0 })),
    );
    let inputs: Vec<_> = recipe.lines.iter().map(line).collect();
    json!({ "station": "shop", "seconds": recipe.seconds, "inputs": inputs, "tools": recipe.tools, "outputs": outputs })
}
