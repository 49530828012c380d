use super::world;

const YARD: &str = r#"
    robots.bot = { kind = "hauler" }
    containers.chest = { role = "storage", accepts = "log" }
    map.rows = "....#..............."
    ground = [
      { at = [1, 0], items = ["relic", "stone", "20 log"] },
      { at = [2, 0], items = "log" },
      { at = [6, 0], items = "log" },
      { at = [19, 0], items = "log" },
    ]"#;

#[test]
fn each_stack_tells_why_it_is_still_lying_there() {
    let mut economy = world(YARD);
    economy.advance(0);
    let answers = Vec::from_iter(
        economy.ground().map(|ground| economy.why_lying(ground.id()).unwrap().to_string()),
    );
    let expected = [
        "robots do not haul it",
        "no container in range takes it",
        "it is claimed by bot",
        "it waits for bot",
        "there is no path",
        "it is out of every robot's range",
    ];
    assert_eq!(answers, expected);
}

#[test]
fn a_robot_tells_why_it_is_idle() {
    for (rest, expected) in [
        ("", "there is nothing to do"),
        (
            r#"ground.items = "stone""#,
            "stone lies in its circle, but no container in range takes it",
        ),
        (r#"containers.site.wants = "3 #wood""#, "site wants #wood, but none can be brought"),
        ("robots.bot.enabled = false", "it is disabled"),
        ("robots.bot.fuel = 0", "it is out of fuel"),
    ] {
        let mut economy = world(&format!("robots.bot.kind = \"pet\"\n{rest}"));
        economy.advance(0);
        assert_eq!(economy.why_idle(economy.find("bot").unwrap()).unwrap().to_string(), expected);
    }
}

#[test]
fn a_container_tells_why_its_want_is_not_met() {
    const DEPOT: &str = r#"containers.depot = { at = [3, 0], role = "provider", holds = "5 log" }"#;
    const NO_SUPPLY: &str = "it wants log, but none in range can be spared";
    const NO_ROBOT: &str = "it wants log, but none of its robots can work";
    const OUT_OF_RANGE: &str = "it wants log, but is out of every robot's range";
    for (site, rest, expected) in [
        (r#"holds = "3 log""#, "", "it has all that it wants"),
        ("at = [16, 0]", DEPOT, OUT_OF_RANGE),
        (r#"team = "red""#, &format!("robots.bot.team = 'blue'\n{DEPOT}"), OUT_OF_RANGE),
        ("", "", NO_SUPPLY),
        ("", &DEPOT.replace("provider", "private"), NO_SUPPLY),
        ("", &DEPOT.replace("holds", "wants = '5 log', holds"), NO_SUPPLY),
        (r#"slots = 1, holds = "stone""#, DEPOT, "it wants log, but is full of stone"),
        (r#"accepts = "stone""#, DEPOT, "it wants log, but has no room for it"),
        ("", &format!("map.rows = '..#.'\n{DEPOT}"), "it wants log, but there is no path"),
        ("", &format!("robots.bot.enabled = false\n{DEPOT}"), NO_ROBOT),
        ("", "robots.bot.fuel = 0\nground.items = 'log'", NO_ROBOT),
        (
            "",
            &format!(
                "ground = {{ at = [9, 0], items = 'stone' }}\ncontainers.store.role = 'storage'\n{DEPOT}"
            ),
            "it waits for bot to bring log",
        ),
        ("", DEPOT, "the log that it wants is on its way with bot"),
    ] {
        let site = format!("containers.site = {{ wants = '3 log', {site} }}");
        let mut economy = world(&format!("robots.bot.kind = 'pet'\n{site}\n{rest}"));
        economy.advance(0);
        let why = economy.why_wanting(economy.find("site").unwrap()).unwrap();
        assert_eq!(why.to_string(), expected, "{site}\n{rest}");
    }
}

#[test]
fn a_robot_tells_what_it_is_fetching() {
    let content = haulcraft::Content::from_toml("items.ore = {}").unwrap();
    let mut economy = haulcraft::Economy::new(content);
    economy.spawn_container(haulcraft::Container::new().role(haulcraft::Role::Storage)).unwrap();
    let robot = economy.spawn_robot(haulcraft::Robot::new()).unwrap();
    assert!(economy.robot(robot).unwrap().loads().is_empty());
    economy.spawn([3, 0], "4 ore").unwrap();
    economy.advance(1);
    let robot = economy.robot(robot).unwrap();
    assert!(robot.source().is_some());
    assert_eq!(Vec::from_iter(robot.loads().iter().map(|load| load.count())), [4]);
}
