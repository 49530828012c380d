//! What a client may request, and what it is shown.

use haulcraft::command::{Command, WithinReach};
use haulcraft::replica::{Feed, Replica, Sight};
use haulcraft::{Economy, ErrorCode, Request};

use super::{base, world};

fn server(more: &str) -> Economy {
    let mut economy = world(&format!(
        r#"{}{more}
        actors.ann = {{ at = [0, -2], containers.bag.holds = "9 iron" }}
        actors.bob = {{ at = [40, 0], containers.bag.holds = "9 iron" }}"#,
        base(r#""9 iron_ore""#)
    ));
    economy.install_authority("reach", WithinReach::new(2.0));
    economy
}

fn is_allowed(economy: &mut Economy, sender: &str, fields: &str) -> bool {
    let command = Command::from_json(&format!("{{{fields}}}")).unwrap();
    match economy.execute_as(economy.find(sender).unwrap(), &command) {
        Err(error) if error.code() == ErrorCode::NotAllowed => false,
        result => result.map(|_| true).unwrap(),
    }
}

#[test]
fn a_client_may_request_only_with_its_own_actor_or_to_a_container_in_reach() {
    let cases = [
        ("ann", r#""actor": "ann""#, true),
        ("ann", r#""actor": "ann", "from": "bag", "to": "out""#, true),
        ("ann", r#""to": "out", "within": 9"#, true),
        ("ann", r#""to": "ann.bag""#, true),
        ("bob", r#""to": "out""#, false),
        ("ann", r#""actor": "bob""#, false),
        ("ann", r#""to": "bob.bag""#, false),
        ("ann", r#""actor": "ann", "from": "store""#, false),
        ("ann", r#""actor": "ann", "within": 9"#, false),
        ("ann", r#""actor": "ann", "station": "furnace""#, false),
    ];
    for (sender, fields, allowed) in cases {
        let command = format!(r#""do": "request", "items": "gear", {fields}"#);
        assert_eq!(is_allowed(&mut server(""), sender, &command), allowed, "{sender}: {fields}");
    }
}

#[test]
fn a_bases_request_is_for_those_who_reach_its_container() {
    let mut economy = server("");
    economy.request(Request::of("gear").to("out").named("r")).unwrap();
    let takes_the_name = r#""do": "request", "items": "gear", "actor": "bob", "job": "r""#;
    assert!(!is_allowed(&mut economy, "bob", takes_the_name));
    assert!(!is_allowed(&mut economy, "bob", r#""do": "cancel", "job": "r""#));
    assert!(is_allowed(&mut economy, "ann", r#""do": "cancel", "job": "r""#));
}

#[test]
fn a_client_gets_round_no_cooldown_and_sets_no_other_team_to_work() {
    let slow = r#"recipes.coke = { cooldown = 9, inputs = "iron_ore", outputs = "coal" }"#;
    assert!(!is_allowed(
        &mut server(slow),
        "ann",
        r#""do": "request", "items": "coal", "to": "out""#
    ));
    let rival = r#"actors.cy.team = "red""#;
    assert!(!is_allowed(
        &mut server(rival),
        "ann",
        r#""do": "request", "items": "gear", "to": "out""#
    ));
}

#[test]
fn a_replica_shows_a_request_to_whom_its_container_is_open() {
    let mut economy = server("");
    let id = economy.request(Request::of("2 gear").to("out")).unwrap();
    economy.advance(400);
    let gauges = ["ann", "bob"].map(|actor| {
        let sight = Sight::around(&economy, economy.find(actor).unwrap(), 99.0, 2.0).unwrap();
        let mut replica = Replica::new();
        replica.apply(&Feed::new().update(&economy, &sight, &[])).unwrap();
        replica.gauge(id).and_then(|gauge| gauge.fraction())
    });
    assert_eq!(gauges, [Some(economy.job(id).unwrap().progress()), None]);
}
