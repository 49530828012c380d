use haulcraft::{Container, EventKind, ObjectId, Position, Robot, RobotStatus, Role};

use super::{at, play, world};

#[test]
fn the_closest_pair_goes_first_even_if_an_older_robot_is_also_near() {
    let robots = r#"
        robots = { a = { kind = "hauler" }, b = { kind = "hauler", at = [5, 0] } }
        containers.chest = { role = "storage" }"#;
    // Alone, a would take the log.
    let expect = r#"
        wait 0.2
        expect robot = "b", at = [4, 0]
        expect robot = "a", at = [-1, 0]"#;
    let lying = r#"ground = [{ at = [4, 0], items = "log" }, { at = [-9, 0], items = "stone" }]"#;
    play(&format!("{robots}\n{lying}"), expect);
    let dropped = r#"all steps = [{ do = "spawn", at = [-9, 0], items = "stone" }, { do = "spawn", at = [4, 0], items = "log" }]"#;
    play(robots, &format!("wait 1\n{dropped}{expect}"));
}

#[test]
fn ties_go_to_the_oldest_stack_and_the_oldest_robot() {
    let world = r#"
        robots = { b = { kind = "hauler" }, a = { kind = "hauler" }, c = { kind = "hauler" } }
        containers.chest = { role = "storage" }
        ground = [{ at = [0, 5], items = "log" }, { at = [5, 0], items = "stone" }]"#;
    play(
        world,
        r#"
        wait 1
        expect robot = "a", at = [0, 5]
        expect robot = "b", at = [5, 0]
        expect robot = "c", status = "idle""#,
    );
}

#[test]
fn a_robot_on_its_way_home_turns_round() {
    let world = r#"
        robots.bot = { kind = "quick" }
        containers.chest = { at = [10, 0], role = "storage" }
        ground = { at = [10, 0], items = "log" }"#;
    play(
        world,
        r#"
        wait 3
        expect robot = "bot", status = "idle", at = [5, 0]
        spawn at = [10, 0], items = "log"
        wait 1
        expect robot = "bot", deliveries = 2, distance = 20"#,
    );
}

fn crowd(budget: u32, robots: i32) -> haulcraft::Economy {
    let mut economy = world(&format!("dispatch_per_tick = {budget}"));
    economy.spawn_container(Container::new().slots(200).role(Role::Storage)).unwrap();
    for robot in 0..robots {
        economy.spawn_robot(Robot::new().kind("hauler").at([robot % 10, robot / 10])).unwrap();
    }
    economy
}

fn working(economy: &haulcraft::Economy) -> Vec<usize> {
    let each = economy.robots().enumerate();
    each.filter(|(_, robot)| robot.status() == RobotStatus::Working)
        .map(|(index, _)| index)
        .collect()
}

#[test]
fn only_so_many_search_in_a_tick_and_the_oldest_go_first() {
    let mut economy = crowd(2, 5);
    economy.spawn(at(0, 9), "100 log").unwrap();
    for expected in [2, 2, 4, 5].into_iter().zip([0, 0, 1, 1]) {
        economy.advance(expected.1);
        assert_eq!(working(&economy), Vec::from_iter(0..expected.0));
    }
}

#[test]
fn parked_robots_are_woken_within_the_same_budget() {
    let mut economy = crowd(2, 5);
    economy.advance(10);
    economy.spawn(at(0, 9), "100 log").unwrap();
    let counts = [0, 1, 1].map(|ticks| (economy.advance(ticks), working(&economy).len()).1);
    assert_eq!(counts, [2, 4, 5]);
}

#[test]
fn one_dropped_item_wakes_one_robot() {
    let mut economy = crowd(1024, 100);
    economy.advance(10);
    economy.spawn(at(9, 10), "log").unwrap();
    assert_eq!(economy.advance(0).work(), 1);
    assert_eq!(working(&economy), [99]);
}

#[test]
fn an_item_that_nobody_can_store_costs_nothing_until_a_chest_can_take_it() {
    let mut economy = world(
        r#"robots.bot = { kind = "hauler" }
        containers.chest = { holds = "log" }
        ground = { at = [5, 0], items = "2000 stone" }"#,
    );
    economy.advance(1);
    assert_eq!(economy.advance(1_000_000).work(), 0);
    economy.add(economy.find("chest").unwrap(), "stone").unwrap();
    economy.advance(0);
    assert_eq!(working(&economy), [0]);
}

#[test]
fn errands_that_take_no_time_still_let_time_pass() {
    let mut economy = world(
        r#"dispatch_per_tick = 3
        robots.bot = { kind = "quick" }
        containers.chest = { role = "storage" }
        ground = { items = "200 log" }"#,
    );
    let done = [0, 1, 1, 1]
        .map(|ticks| (economy.advance(ticks), economy.robots().next().unwrap().deliveries()).1);
    assert_eq!(done, [3, 6, 9, 10]);
}

/// Spawns a robot at each home and a full load at each place, and checks the claims against the
/// rule, written the slow way: the closest free pair, again and again, while there is room.
fn match_naively(homes: &[Position], parked: usize, places: &[Position], radius: f64, room: usize) {
    let mut economy =
        world(&format!(r#"containers.chest = {{ role = "storage", slots = {room} }}"#));
    let mut robots = Vec::new();
    for home in homes {
        let robot = Robot::new().kind("hauler").radius(radius).at(*home);
        robots.push((economy.spawn_robot(robot).unwrap(), *home));
        // These are woken by the stacks, and the others search for them.
        if robots.len() == parked {
            economy.advance(1);
        }
    }
    let mut stacks =
        Vec::from_iter(places.iter().map(|at| (economy.spawn(*at, "20 log").unwrap()[0], *at)));
    economy.advance(0);
    economy.audit().unwrap();

    let claimant = |stack| economy.ground_stack(stack).unwrap().claimed_by();
    for _ in 0..room {
        let pairs = (0..stacks.len()).flat_map(|s| (0..robots.len()).map(move |r| (s, r)));
        let length = |&(s, r): &(usize, usize)| stacks[s].1.distance(robots[r].1).unwrap();
        let in_range = pairs.filter(|pair| length(pair) <= radius);
        let Some((s, r)) = in_range.min_by(|a, b| length(a).total_cmp(&length(b))) else { break };
        assert_eq!(claimant(stacks.remove(s).0), Some(robots.remove(r).0), "{homes:?} {places:?}");
    }
    assert!(stacks.iter().all(|(stack, _)| claimant(*stack).is_none()));
}

#[test]
fn matching_is_that_of_a_naive_greedy_search() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let places = [(); 21].map(|()| at(random.i32(-6..=6), random.i32(-6..=6)));
        match_naively(&places[..9], [0, 9][seed as usize % 2], &places[9..], 9.0, 7);
    }
}

#[test]
fn so_is_that_of_a_crowd_in_which_every_claim_upsets_the_other_pairs() {
    let mut random = fastrand::Rng::with_seed(1);
    for parked in [0, 50, 100] {
        for (robots_spread, stacks_spread) in [(0.0, 3.0), (0.1, 3.0), (3.0, 0.0), (2.0, 2.0)] {
            let mut cloud = |count: u32, x: f64, spread: f64| {
                let mut near = |centre: f64| centre + spread * (2.0 * random.f64() - 1.0);
                Vec::from_iter((0..count).map(|_| Position::new([near(x), near(0.0)]).unwrap()))
            };
            let (homes, places) = (cloud(100, -5.0, robots_spread), cloud(120, 5.0, stacks_spread));
            match_naively(&homes, parked, &places, 12.0, 120);
        }
    }
}

#[test]
fn a_crowd_on_its_way_home_turns_round_for_a_burst() {
    let mut economy = crowd(1024, 80);
    economy.spawn(at(9, 9), "1600 log").unwrap();
    while economy.robots().any(|robot| robot.deliveries() == 0) {
        economy.advance(1);
    }
    assert!(economy.robots().filter(|robot| robot.walk().is_some()).count() >= 64);
    economy.spawn(at(9, 9), "1400 log").unwrap();
    economy.advance(0);
    assert_eq!(working(&economy).len(), 70);
}

#[test]
fn a_want_wakes_the_nearest_robot_that_covers_both_it_and_the_supply() {
    let world = r#"
        robots.by_the_barn = { kind = "hauler", at = [-1, 0] }
        robots.by_the_market = { kind = "hauler", at = [21, 0] }
        robots.between = { kind = "hauler", at = [9, 0] }
        robots.farther = { kind = "hauler", at = [11, 0] }
        containers.barn = { role = "provider" }
        containers.market = { at = [20, 0], wants = "log" }"#;
    let expect = r#"
        wait 0.2
        expect robot = "between", at = [8, 0]
        expect robot = "farther", status = "idle""#;
    let supplied = format!("wait 1\nadd to = \"barn\", items = \"2 log\"{expect}");
    play(world, &supplied);
    let wanted = "wait 20\nremove from = \"market\", items = \"log\"";
    play(world, &format!("{supplied}\n{wanted}{expect}"));
}

#[test]
fn robots_that_meet_at_one_chest_share_out_the_floor_as_a_naive_search_would() {
    const HOMES: [[i32; 2]; 8] =
        [[5, 0], [3, 4], [0, 5], [-3, 4], [-5, 0], [-4, -3], [0, -5], [4, -3]];
    let squared = |a: [i32; 2], b: [i32; 2]| (a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2);
    for seed in 0..20 {
        let (mut dice, mut economy) = (fastrand::Rng::with_seed(seed), world(""));
        economy.spawn_container(Container::new().slots(99).role(Role::Storage)).unwrap();
        for [x, y] in HOMES {
            economy.spawn_robot(Robot::new().kind("quick").radius(12).at([x, y])).unwrap();
            economy.spawn(at(x, y), "20 log").unwrap();
        }
        // All of them are on their way to the chest when more falls, some of it out of their circles.
        economy.advance(1);
        let stacks = Vec::from_iter((0..12).map(|_| [dice.i32(-15..=15), dice.i32(6..=15)]));
        for [x, y] in &stacks {
            economy.spawn(at(*x, *y), "sword").unwrap();
        }
        while economy.robots().any(|robot| robot.deliveries() == 0) {
            economy.advance(1);
        }

        let mut nearest_first = stacks.clone();
        nearest_first.sort_by_key(|stack| squared(*stack, [0, 0]));
        let mut goals = [None; HOMES.len()];
        for stack in nearest_first {
            let can =
                |robot: &usize| goals[*robot].is_none() && squared(HOMES[*robot], stack) <= 144;
            if let Some(oldest) = (0..HOMES.len()).find(can) {
                goals[oldest] = Some(stack);
            }
        }
        for (place, robot) in economy.robots().enumerate() {
            let [x, y] = goals[place].unwrap_or(HOMES[place]);
            assert_eq!(robot.walk().unwrap().goal(), at(x, y), "seed {seed}, robot {place}");
        }
    }
}

#[test]
fn among_many_wanted_items_the_nearest_supply_is_fetched_first() {
    const KINDS: usize = 40;
    let items = String::from_iter((0..KINDS).map(|kind| format!("items.part{kind} = {{}}\n")));
    for seed in 0..5 {
        let (mut dice, mut economy) = (fastrand::Rng::with_seed(seed), world(&items));
        let mut place = || [dice.i32(-20..=20), dice.i32(-20..=20)];
        let mut hauls = Vec::new();
        for kind in 0..KINDS {
            let (from, to, item) = (place(), place(), format!("part{kind}"));
            let provider = Container::new().at(from).role(Role::Provider).holds(item.as_str());
            let provider = economy.spawn_container(provider).unwrap();
            // The robot has no use for the last few, however near they are.
            if kind < KINDS - 8 {
                let wanting = Container::new().at(to).role(Role::Private).wants(item.as_str());
                economy.spawn_container(wanting).unwrap();
                hauls.push((provider, from, to));
            }
        }
        economy.spawn_robot(Robot::new().kind("quick").radius(40).patience(9999)).unwrap();
        economy.advance(60 * 900);
        let fetched = economy.drain_events().filter_map(|event| match *event.kind() {
            EventKind::Fetched { from, .. } => Some(from),
            _ => None,
        });
        let fetched = Vec::from_iter(fetched);

        let squared = |a: [i32; 2], b: [i32; 2]| (a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2);
        let (mut here, mut expected) = ([0, 0], Vec::<ObjectId>::new());
        while let Some(next) = (0..hauls.len())
            .min_by_key(|haul| (squared(here, hauls[*haul].1), squared([0, 0], hauls[*haul].2)))
        {
            let (provider, _, to) = hauls.remove(next);
            expected.push(provider.into());
            here = to;
        }
        assert_eq!(fetched, expected, "seed {seed}");
    }
}
