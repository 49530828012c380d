//! Turns a base into a colony, with keys that change how its goal is reached but not whether.

use serde_json::{Value as Json, json};

use super::design::Base;
use crate::generate::{Dice, with};

fn amend(table: &mut Json, more: Json) {
    *table = with(table.take(), more);
}

fn each(table: &mut Json) -> impl Iterator<Item = &mut Json> {
    table.as_object_mut().into_iter().flat_map(|all| all.values_mut())
}

impl Base {
    fn is_colony(&self) -> bool {
        matches!(self.seed % 5, 1 | 2)
    }

    /// How many expectations its script ends with.
    pub(super) fn checks(&self) -> usize {
        1 + usize::from(self.is_colony())
    }

    /// Leaves three bases in five as they are.
    pub(super) fn colonise(&self, world: &mut Json) {
        if !self.is_colony() {
            return;
        }
        let dice = Dice::new(self.seed.rotate_left(32));
        let rules = json!({ "oldest_first": dice.percent(50), "escrow_ages": dice.percent(50) });
        amend(&mut world["crafting"], rules);
        hire(&dice, world);
        let has_outlets = self.build_stores(&dice, world);
        self.write_bills(&dice, world, has_outlets);
        dress(world);
    }

    /// Adds ranked stores, and says whether the benches' outputs are emptied into them.
    fn build_stores(&self, dice: &Dice, world: &mut Json) -> bool {
        let containers = &mut world["containers"];
        amend(&mut containers["store"], json!({ "rank": dice.maybe(70, dice.pick(&[-1, 0, 1])) }));
        for number in 0..dice.range(0, 3) {
            let some_items = || self.items.keys().filter(|_| dice.percent(50)).collect::<Vec<_>>();
            containers[format!("pile{number}")] = json!({
                "at": [dice.range(0, 8), dice.range(0, 8)],
                "role": "storage",
                "rank": dice.pick(&[-2, 0, 1, 2, 2]),
                "slots": dice.range(1, 4),
                "accepts": dice.maybe(50, json!([&some_items()[..], &[&"coal".into()]].concat())),
            });
        }
        let has_outlets = dice.percent(50);
        let lazy = || json!({ "refill_below": dice.maybe(50, dice.pick(&[0.0, 0.3, 0.6])) });
        for bench in each(&mut world["benches"]) {
            amend(&mut bench["input"], lazy());
            amend(&mut bench["fuel"], lazy());
            if has_outlets {
                bench["output"]["role"] = "outlet".into();
            }
        }
        has_outlets
    }

    fn write_bills(&self, dice: &Dice, world: &mut Json, has_outlets: bool) {
        let steps = world["script"]["steps"].as_array_mut().into_iter().flatten();
        for (recipe, order) in self.recipes.iter().zip(steps) {
            let allowed: Vec<_> = recipe.lines.iter().map(|line| &line.item).collect();
            let terms = json!({
                "priority": dice.maybe(40, dice.pick(&[-1, 1, 2])),
                "only": dice.maybe(30, json!(allowed)),
                "resume_at": dice.maybe(40, dice.range(0, recipe.count - 1)),
            });
            amend(order, terms);
            // What is carried out of an outlet would no longer count towards a goal.
            if recipe.is_goal && (has_outlets || dice.percent(50)) {
                let times = json!({ "count": null, "resume_at": null, "times": recipe.count / recipe.yields });
                amend(order, if dice.percent(50) { times } else { json!({ "within": 50 }) });
            }
        }
    }
}

/// Staffs some benches. The first robot can work at them all.
fn hire(dice: &Dice, world: &mut Json) {
    let manner = json!({
        "mixed": dice.percent(50),
        "shortest_trip": dice.percent(50),
        "max_weight": dice.maybe(40, dice.range(4, 12)),
        "patience": dice.maybe(50, dice.range(0, 5)),
    });
    amend(&mut world["robot_kinds"]["bot"], manner);
    for (number, robot) in each(&mut world["robots"]).enumerate() {
        if number == 0 || dice.percent(50) {
            amend(robot, json!({ "works": "shop", "work_speed": dice.pick(&[0.5, 1.0, 1.0]) }));
        }
    }
    for bench in each(&mut world["benches"]) {
        bench["staffed"] = dice.percent(60).into();
    }
}

/// Adds an actor whose gear must have its effect at the end, whatever was loaded in between.
fn dress(world: &mut Json) {
    world["items"]["apron"] = json!({ "equip": "body", "on_equip": "deft" });
    world["effects"] = json!({ "deft": { "kind": "buff", "stat": "skill", "add": 2 } });
    world["actors"] =
        json!({ "reeve": { "containers": { "worn": { "equip": "body", "holds": "apron" } } } });
    let check = json!({ "do": "expect", "actor": "reeve", "stat": "skill", "base": 1, "value": 3 });
    if let Some(steps) = world["script"]["steps"].as_array_mut() {
        steps.push(check);
    }
}
