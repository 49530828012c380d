use crate::Folder;

const SHOP: &str = r#"
items = { ore = {}, ingot = {} }
recipes.ingot = { station = "fire", seconds = 4, inputs = "ore", outputs = "ingot" }
benches.smelter = { station = "fire", input.holds = "50 ore", output = {} }
script.steps = [
  { do = "keep", bench = "smelter", recipe = "ingot", count = 50 },
  { do = "wait", seconds = 60 },
]"#;

fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn a_report_changes_nothing_that_is_printed() {
    let folder = Folder::with(&[("a.toml", SHOP)]);
    for flags in ["", "--json", "--events", "--json --events"] {
        let plain = folder.run(&format!("run a.toml {flags}"));
        let reported = folder.run(&format!("run a.toml {flags} --report a.html --csv a.csv"));
        assert_eq!((reported.status, &reported.out), (0, &plain.out), "{flags}");
        let page = read(&folder, "a.html");
        for part in ["Bottleneck: smelter", "made 15 (15/min)", "stock 50 → 35", "4.00 s"] {
            assert!(page.contains(part), "{flags}: {part}");
        }
        for fetch in ["<script", "<link", "src=", "href=", "url(", "@import", "NaN"] {
            assert!(!page.contains(fetch), "{fetch}");
        }
    }
}

#[test]
fn the_csv_has_a_row_for_each_point() {
    let folder = Folder::with(&[("a.toml", SHOP)]);
    folder.run("run a.toml --csv a.csv");
    let csv = read(&folder, "a.csv");
    let rows = Vec::from_iter(csv.lines().map(|line| Vec::from_iter(line.split(','))));
    assert_eq!(rows.len(), 1 + 241);
    let last = |name| rows[241][rows[0].iter().position(|it| *it == name).unwrap()];
    assert_eq!(["seconds", "stock: ingot", "busy: smelter"].map(last), ["60", "15", "1"]);
}

#[test]
fn names_stay_text_in_the_page_and_the_csv() {
    let text = SHOP
        .replace("ingot = {} }", r#"'=1+1,"x";=2' = {} }"#)
        .replace(r#"outputs = "ingot""#, r#"outputs = '=1+1,"x";=2'"#)
        .replace("benches.smelter", r#"benches.'"><script>&lt;'"#)
        .replace(r#""smelter""#, r#"'"><script>&lt;'"#);
    let folder = Folder::with(&[("a.toml", &text)]);
    let ran = folder.run("run a.toml --seeds 2 --report a.html --csv a.csv");
    assert_eq!(ran.status, 0, "{ran:?}");
    let page = read(&folder, "a.html");
    assert!(page.contains("Bottleneck: &quot;&gt;&lt;script&gt;&amp;lt;"));
    assert!(!page.contains("<script") && !page.contains("\"x\""));
    let csv = read(&folder, "a.csv");
    assert!(csv.starts_with(r#"seconds,"stock: =1+1,""x""; =2","#), "{csv:.80}");
}

#[test]
fn a_failed_run_is_reported_too_even_if_no_time_passed() {
    let text = "items.ore = {}\nscript.steps = [{ do = 'expect', ground = '2 ore' }]";
    let folder = Folder::with(&[("a.toml", text)]);
    assert_eq!(folder.run("run a.toml --report a.html --csv a.csv").status, 1);
    let page = read(&folder, "a.html");
    assert!(["FAILED", "expected 2 ore", "No time passed"].iter().all(|it| page.contains(it)));
    assert_eq!(read(&folder, "a.csv"), "seconds\n0\n");
}

#[test]
fn a_report_never_replaces_the_scenario() {
    let folder = Folder::with(&[("a.toml", SHOP)]);
    for line in ["run a.toml --report a.toml", "run a.toml --csv a.toml"] {
        assert_eq!(folder.run(line).status, 2);
    }
    assert_eq!(read(&folder, "a.toml"), SHOP);
}

#[test]
fn the_tables_say_why_stacks_lie_and_robots_idle() {
    let text = "items.ore = {}\nrobot_kinds.ant = {}\nrobots.bot.kind = 'ant'\n\
        ground = [{ at = [1, 0], items = '2 ore' }, { at = [90, 0], items = '3 ore' }]";
    let out = Folder::with(&[("a.toml", text)]).run("run a.toml").out;
    let row = |start: &str| out.lines().rfind(|line| line.starts_with(start)).unwrap();
    assert!(row("[1, 0]").ends_with("no container in range takes it"), "{out}");
    assert!(row("[90, 0]").ends_with("it is out of every robot's range"), "{out}");
    assert!(row("bot").contains("ore lies in its circle, but no container"), "{out}");
}

#[test]
fn a_large_world_is_explained_in_forty_rows() {
    let pile = |x| format!("{{ at = [{x}, 0], items = 'ore' }},");
    let text = format!(
        "items.ore = {{}}\nrobot_kinds.ant = {{}}\nrobots.bot = {{ kind = 'ant', at = [0, 99] }}\n\
        ground = [{}]",
        String::from_iter((0..100).map(pile))
    );
    let out = Folder::with(&[("a.toml", &text)]).run("run a.toml").out;
    assert_eq!(out.matches("out of every robot's range").count(), 40, "{out}");
    assert!(out.contains("... and 60 more"));
}
