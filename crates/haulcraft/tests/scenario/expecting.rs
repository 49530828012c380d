use crate::failure;

fn expect(fields: &str) -> Option<String> {
    failure(&[&format!("do = 'expect', {fields}")])
}

#[track_caller]
fn assert_all(passing: &[&str], failing: &[&str]) {
    passing.iter().for_each(|fields| assert_eq!(expect(fields), None, "{fields}"));
    failing.iter().for_each(|fields| assert!(expect(fields).is_some(), "{fields}"));
}

#[test]
fn holds_is_all_that_is_there_summed_by_item() {
    assert_all(
        &[
            "container = 'chest', holds = ['2 sword', '12 ore'], stacks = 4",
            "container = 'chest', holds = ['10 ore', 'sword', '2 ore', 'sword', '0 fish']",
            "container = 'chest', holds = ['12 #rock', '2 sword']",
            "container = 'ada.bag', holds = []",
            "ground = []",
        ],
        &[
            "container = 'chest', holds = '12 ore'",
            "container = 'chest', holds = ['2 sword', '11 ore']",
            "container = 'chest', holds = ['2 sword', '12 ore', 'fish']",
            "container = 'chest', holds = []",
            "container = 'chest', stacks = 3",
            "ground = 'ore'",
        ],
    );
}

#[test]
fn an_amount_with_durability_counts_only_such_stacks() {
    let [worn, new] = [7, 100].map(|left| format!("{{ item = 'sword', durability = {left} }}"));
    let holds = |swords: &str| format!("container = 'chest', holds = ['12 ore', {swords}]");
    assert_all(
        &[
            &holds(&format!("{worn}, {new}")),
            &holds(&format!("{worn}, '2 sword'")),
            &format!("total = {worn}"),
        ],
        &[
            &holds(&worn),
            &holds(&format!("{worn}, {worn}")),
            "total = { item = 'sword', data = { a = 1 } }",
        ],
    );
}

#[test]
fn total_counts_only_the_listed_items_wherever_they_are() {
    let spawn = "do = 'spawn', items = '3 ore'";
    assert_eq!(failure(&[spawn, "do = 'expect', total = ['15 ore', '0 fish']"]), None);
    let message = failure(&[spawn, "do = 'expect', total = '12 ore'"]);
    assert_eq!(message.unwrap(), "total: expected 12 ore, found 15 ore");
}

#[test]
fn a_number_matches_within_a_hundredth() {
    assert_all(
        &["actor = 'ada', health = 50.01", "actor = 'ada', health = 49.99, at = [1.01, 2, 0]"],
        &[
            "actor = 'ada', health = 50.011",
            "actor = 'ada', at = [1, 2.02]",
            "actor = 'ada', at = [1, 2, 1]",
        ],
    );
}

#[test]
fn a_range_may_stand_for_any_number_or_count() {
    let fields = |range: &str| {
        [
            "total = { item = 'sword', count = R }",
            "actor = 'ada', at = [1, R]",
            "actor = 'ada', wallet = { gold = R }",
            "container = 'chest', stacks = R",
            "total = { item = 'sword', durability = R }",
        ]
        .map(|fields| fields.replace('R', range))
    };
    for range in ["{ min = 2, max = 7 }", "{ max = 7 }"] {
        fields(range).iter().for_each(|fields| assert_eq!(expect(fields), None, "{fields}"));
    }
    for range in ["{ min = 101 }", "{ min = 0, max = 1 }"] {
        fields(range).iter().for_each(|fields| assert!(expect(fields).is_some(), "{fields}"));
    }
}

#[test]
fn an_empty_wallet_is_expected_to_be_empty() {
    assert_all(
        &["actor = 'ada', wallet = { Gold = 3, gems = 0 }"],
        &["actor = 'ada', wallet = {}"],
    );
}

#[test]
fn a_failure_gives_every_difference() {
    let message = expect("actor = 'ada', health = { min = 60 }, at = [0, 0]").unwrap();
    assert_eq!(
        message,
        "health: expected at least 60, found 50; at: expected [0, 0], found [1, 2]"
    );
}

#[test]
fn cues_are_those_since_the_last_such_step_across_reloads_and_without_case() {
    let (ding, heard) =
        ("do = 'apply', effect = 'ding', target = 'ada'", "do = 'expect', cues = 'CUE:ding'");
    assert_eq!(failure(&[ding, "do = 'reload'", heard, "do = 'expect', cues = []"]), None);
    assert!(failure(&[ding, ding, heard]).is_some() && failure(&[ding, heard, heard]).is_some());
}
