//! `rates`, `costs`, `diff`, `run --vary`, and what `plan`, `check` and `new` tell a designer.

use serde_json::{Value, json};

use crate::Folder;

const OIL: &str = r#"
items = { crude = {}, water = {}, heavy = {}, light = {}, gas = { name = "Fuel gas" } }
[recipes]
refine = { station = "refinery", seconds = 5, inputs = ["100 crude", "50 water"], outputs = ["25 heavy", "45 light", "55 gas"] }
crack_heavy = { station = "vat", seconds = 2, inputs = ["40 heavy", "30 water"], outputs = "30 light" }
crack_light = { station = "vat", seconds = 2, inputs = ["30 light", "30 water"], outputs = "20 gas" }
"#;

const SMITHY: &str = r#"
[items]
ore = { name = "Iron lump", price = 2 }
bar = { value = 5 }
sword = { name = "Long blade", durability = 9, value = 50 }
[bench_kinds]
clay = { station = "kiln", speed = 0.5 }
blast = { station = "blast", speed = 4 }
[recipes]
bar = { station = ["kiln", "blast"], seconds = 3, inputs = "2 Iron Lump", outputs = "bar", level = 2 }
r17 = { station = "anvil", seconds = 10, inputs = "3 bar", outputs = "sword", cost.gold = 1, level = 5 }
salvage = { station = "anvil", inputs = "sword", outputs = "2 bar" }
"#;

fn with(text: &str) -> Folder {
    Folder::with(&[("g.toml", text)])
}

fn benches(rates: &Value) -> Value {
    let recipes = rates["recipes"].as_object().unwrap().iter();
    recipes.map(|(name, it)| (name.as_str(), it["benches"].clone())).collect()
}

#[test]
fn by_products_are_balanced_and_the_world_proves_it() {
    let folder = with(OIL);
    for choice in ["--free water", "--prefer crack_heavy --prefer crack_light"] {
        let rates = folder
            .run(&format!("rates g.toml 23400 Fuel gas {choice} --json --world w.toml"))
            .json();
        assert_eq!(
            benches(&rates),
            json!({ "refine": 20.0, "crack_heavy": 5.0, "crack_light": 17.0 })
        );
        assert_eq!((&rates["raw"]["crude"], &rates["surplus"]), (&json!(24000.0), &json!({})));
        assert_eq!(folder.run("run w.toml").status, 0);
    }
    let slower =
        folder.run_with(&["run", "w.toml", "--vary", "benches.refine line.count=20,18", "--json"]);
    assert_eq!([0, 1].map(|run| slower.json()["runs"][run]["ok"] == true), [true, false]);
    assert_eq!(slower.json()["runs"][1]["bottleneck"]["name"], "refine line");
}

#[test]
fn an_avoided_recipe_runs_only_where_nothing_else_will_do() {
    let folder = with(OIL);
    let rates = folder.run("rates g.toml 55 gas --free water --avoid crack_light --json").json();
    assert_eq!(rates["surplus"], json!({ "heavy": 25.0, "light": 45.0 }));
    let forced = folder.run("rates g.toml 55 gas --avoid refine");
    assert!(forced.err.contains("--avoid refine: nothing else will do"), "{forced:?}");
}

#[test]
fn an_item_of_a_loop_is_not_raw_if_the_other_raw_items_make_it() {
    let folder = with(
        r#"items = { pack = {}, cow = {}, calf = {}, egg = {} }
        [recipes]
        pack = { inputs = "calf", outputs = "pack" }
        cow = { inputs = "calf", outputs = "3 cow" }
        calf = { inputs = ["cow", "egg"], outputs = "calf" }
        egg = { inputs = ["calf", "pack"], outputs = "egg" }"#,
    );
    assert_eq!(folder.run("rates g.toml 3 pack --json").json()["raw"], json!({ "calf": 3.0 }));
}

#[test]
fn chances_loops_and_wear_count_at_their_average() {
    let folder = with(
        r#"items = { sand = {}, gem = {}, seed = {}, mud = {}, sieve = { durability = 10 } }
        recipes.sift = { inputs = "sand", tools = { item = "sieve", wear = 1 }, outputs = { item = "gem", chance = 0.02 } }
        recipes.grow = { seconds = 6, inputs = ["2 seed", "mud"], outputs = "3 seed" }"#,
    );
    let rates = folder.run("rates g.toml 9 gem 0.5 seed --json").json();
    assert_eq!(rates["raw"], json!({ "sand": 450.0, "sieve": 45.0, "mud": 0.5 }));
    let plan = folder.run("plan g.toml gem --prefer sift");
    assert!(plan.out.contains("does not count on luck"), "{plan:?}");
}

#[test]
fn a_recipe_takes_its_first_station_or_the_chosen_kind_with_its_speed_and_bonus() {
    let folder = with(&format!("{SMITHY}[[modifiers]]\nstation = 'blast'\noutput = 1.5"));
    let bar = |more: &str| {
        folder.run(&format!("rates g.toml 30 bar --json {more}")).json()["recipes"]["bar"].take()
    };
    assert_eq!((&bar("")["station"], &bar("")["benches"]), (&json!("kiln"), &json!(3.0)));
    assert_eq!(bar("--bench blast")["benches"], 0.25);
    assert_eq!(bar("--per hour")["benches"], 0.05);
    for (line, cause) in [
        ("30 bar --bench blats", "did you mean \"blast\"?"),
        ("0 bar", "above 0"),
        ("30 bra", "did you mean \"bar\"?"),
        ("30 bar --world g.toml", "also an input"),
        ("30 ore --world w.toml", "every goal is a raw item"),
    ] {
        let ran = folder.run(&format!("rates g.toml {line}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn names_stay_text_in_tables_and_charts() {
    let folder = with(
        "items = { '=a' = {}, b = { name = '<i>\"' } }\nrecipes.'@r' = { inputs = '=a', outputs = 'b' }",
    );
    let csv = folder.run("rates g.toml b --format csv").out;
    assert!(csv.contains("recipe,'@r,1,,0") && csv.contains("raw,'=a,1"), "{csv}");
    assert!(folder.run("costs g.toml --format csv").out.contains("\n'=a,0,0,,,1\n"));
    let chart = folder.run("rates g.toml b --format mermaid").out;
    assert!(chart.contains("#60;i#62;#34;") && !chart.contains("<i>"), "{chart}");
}

#[test]
fn costs_sum_the_raw_items_time_level_and_money_on_the_way() {
    let items = with(SMITHY).run("costs g.toml --json").json()["items"].take();
    let sword =
        ["raw", "seconds", "level", "cost", "profit"].map(|key| items["sword"][key].clone());
    assert_eq!(json!(sword), json!([{ "ore": 6.0 }, 28.0, 5, 13.0, 37.0]));
    assert!(with(OIL).run("costs g.toml --json").json()["items"]["gas"].get("cost").is_none());
}

#[test]
fn a_diff_names_each_change_and_the_costs_that_follow_from_it() {
    let new =
        SMITHY.replace("2 Iron Lump", "3 ore").replace("outputs = \"bar\"", "outputs = \"1 bar\"");
    let folder = Folder::with(&[("a.toml", SMITHY), ("b.toml", &new)]);
    let diff = folder.run("diff a.toml b.toml --json").json();
    assert_eq!(
        diff["changes"],
        json!([{ "path": "recipes.bar.inputs", "old": ["2 ore"], "new": ["3 ore"] }])
    );
    assert_eq!(Vec::from_iter(diff["costs"].as_object().unwrap().keys()), ["bar", "sword"]);
    let line = "Long blade: Iron lump 6 -> 9, cost 13 -> 19, profit 37 -> 31 (because of recipes.bar.inputs)";
    assert!(folder.run("diff a.toml b.toml").out.contains(line));
    assert_eq!(folder.run("diff a.toml a.toml").out, "The content is the same.\n");
}

#[test]
fn a_varied_setting_gives_a_run_for_each_value_and_counted_benches_work_as_one() {
    let folder = with(
        r#"items = { ore = {}, bar = {} }
        recipes.bar = { seconds = 1, inputs = "ore", outputs = "bar" }
        containers.pile.holds = "900 ore"
        benches.kiln = { count = 3, input = "pile", output = "pile" }
        patch.recipes.bar.seconds = 9
        script.steps = [{ do = "keep", bench = "kiln", recipe = "bar", repeat = true }, { do = "wait", seconds = 60 }]"#,
    );
    let runs = folder
        .run("run g.toml --vary recipes.bar.seconds=2,4 --json --report v.html")
        .json()["runs"]
        .take();
    let seen = [0, 1].map(|run| json!([runs[run]["made"]["bar"], runs[run]["first_made"]["bar"]]));
    assert_eq!(json!(seen), json!([[90, 2.0], [45, 4.0]]));
    assert!(std::fs::read_to_string(folder.path("v.html")).unwrap().contains("width=\"50.0%\""));
    folder.run("run g.toml --csv a.csv");
    let csv = std::fs::read_to_string(folder.path("a.csv")).unwrap();
    assert_eq!(csv.matches("busy: kiln").count(), 1);
    for (vary, cause) in [
        ("recipes.bar.secnds=1", "did you mean"),
        ("benches.kiln.count=0", "count"),
        ("x", "such as"),
    ] {
        let ran = folder.run(&format!("run g.toml --vary {vary}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
    }
    assert!(with("bench_kinds.kiln.count = 2").run("check g.toml").err.contains("starting world"));
}

#[test]
fn a_plan_follows_a_choice_or_says_why_not() {
    let folder = with(OIL);
    let plan =
        folder.run("plan g.toml 3900 gas --prefer crack_heavy --prefer crack_light --json").json();
    assert_eq!(plan["missing"], json!({ "crude": 4000, "water": 5300 }));
    let idle = folder.run("plan g.toml heavy --prefer crack_light --json").json();
    assert_eq!(idle["unfollowed"][0]["why"], "nothing in the plan needs what it makes");

    let folder = with(
        r##"items = { oak = {}, birch = {}, oak_plank.tags = "plank", birch_plank.tags = "plank", table = {} }
        recipes.oak = { inputs = "oak", outputs = "4 oak_plank" }
        recipes.birch = { inputs = "birch", outputs = "4 birch_plank" }
        recipes.table = { inputs = "4 #plank", outputs = "table" }"##,
    );
    for (choice, item) in [("--raw oak_plank", "oak_plank"), ("--prefer birch", "birch")] {
        for (command, key) in [("plan", "missing"), ("rates", "raw")] {
            let answer = folder.run(&format!("{command} g.toml table {choice} --json")).json();
            assert_eq!(
                Vec::from_iter(answer[key].as_object().unwrap().keys()),
                [item],
                "{command}"
            );
        }
    }
    let stocked =
        folder.run_with(&["plan", "g.toml", "table", "--raw", "oak_plank", "--have", "birch"]);
    assert!(stocked.out.contains("raw oak_plank: the stock"), "{stocked:?}");
}

#[test]
fn a_plan_is_typed_and_read_in_display_names() {
    let ran =
        with(SMITHY).run_with(&["plan", "g.toml", "2x", "long", "blade", "--have", "5 Iron Lump"]);
    for line in ["2 x Long blade by r17 at anvil", "Missing\n  7 Iron lump", "Time, at speed 1"] {
        assert!(ran.out.contains(line), "{ran:?}");
    }
}

fn warnings(text: &str) -> Vec<String> {
    let err = with(text).run("check g.toml").err;
    err.lines().filter_map(|line| line.strip_prefix("warning: ")).map(String::from).collect()
}

#[test]
fn check_lists_loops_that_share_a_recipe_the_most_gainful_first() {
    let shop =
        |goods: std::ops::Range<u32>| {
            let mut text = String::from("items.coin.raw = true\nitems.herb = {}\n");
            text += "recipes.buy = { inputs = 'coin', outputs = 'herb' }\n";
            text.extend(goods.map(|n| {
                format!("recipes.sell{n} = {{ inputs = 'herb', outputs = '{n} coin' }}\n")
            }));
            warnings(&text)
        };
    let said = |n| format!("a loop makes \"coin\" from nothing: crafting \"buy\" and \"sell{n}\"");
    assert_eq!(shop(1..5), [4, 3, 2].map(said));
    assert_eq!(shop(2..40).last().unwrap(), "there are more loops than these 20");
}

#[test]
fn check_lists_profits_the_largest_first_and_recipes_that_open_too_early() {
    assert_eq!(
        warnings(&SMITHY.replace("level = 5", "level = 1")),
        [
            r#""r17" opens at level 1, but its "bar" cannot be made before level 2"#,
            r#""Long blade" is made from bought goods by "bar" and "r17" for 13, and sells at a profit of 37"#,
            r#""bar" is made from bought goods by "bar" for 4, and sells at a profit of 1"#,
        ]
    );
    assert_eq!(warnings(&SMITHY.replace("price = 2", "price = 20")), [""; 0]);
}

#[test]
fn new_builds_benches_of_their_kind_and_orders_gear_that_is_salvaged() {
    let folder = with(SMITHY);
    folder.run("new n.toml --content g.toml");
    let run = folder.run("run n.toml --json").json();
    assert_eq!(run["first_made"]["bar"], 6.0);
    assert!(run["containers"]["stockpile"]["sword"].as_u64() > Some(15), "{run}");
}
