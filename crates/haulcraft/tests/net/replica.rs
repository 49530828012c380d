//! A client's replica is exact, and shows no more than it should.

use haulcraft::replica::{Body, Feed, Replica, Sight, Update};
use haulcraft::{ActorId, ContainerId, Economy, EventKind, ObjectId, Position, RobotId};

use crate::fixture::{GAME, played, random_command, wholes};

/// One player's feed and replica, with JSON between them.
struct Client {
    actor: ActorId,
    feed: Feed,
    replica: Replica,
}

impl Client {
    fn new(server: &Economy, actor: &str) -> Self {
        Self { actor: server.find(actor).unwrap(), feed: Feed::new(), replica: Replica::new() }
    }

    fn sight(&self, server: &Economy) -> Sight {
        Sight::around(server, self.actor, 8.0, 3.0).unwrap()
    }

    fn update(&mut self, server: &mut Economy) -> Update {
        let events: Vec<_> = server.drain_events().collect();
        let sent = self.feed.update(server, &self.sight(server), &events);
        let update = serde_json::from_str(&serde_json::to_string(&sent).unwrap()).unwrap();
        self.replica.apply(&update).unwrap();
        update
    }
}

/// Compares with the server's ordinary views, which share no code with a feed.
fn assert_true_to(server: &Economy, replica: &Replica) {
    for (id, seen) in replica.objects() {
        match &seen.body {
            Body::Container(copy) if seen.open => {
                let real = server.container(id.try_into().unwrap()).unwrap();
                let stacks = copy.stacks.iter().map(|(slot, (stack, _))| (*slot, stack.clone()));
                assert!(stacks.eq(real.stacks()) && copy.slots == real.slots(), "{id}");
            }
            Body::Container(copy) => assert!(copy.stacks.is_empty()),
            Body::Ground(copy) => {
                let real = server.ground_stack(id.try_into().unwrap()).unwrap();
                assert_eq!((copy.at, &copy.stack), (real.at(), real.stack()));
            }
            Body::Actor(copy) => {
                let real = server.actor(id.try_into().unwrap()).unwrap();
                assert_eq!((copy.at, copy.health.map(|(now, _)| now)), (real.at(), real.health()));
                let gold = if seen.open { real.balance("gold") } else { 0 };
                assert_eq!(copy.wallet.get("gold").copied().unwrap_or(0), gold);
            }
            Body::Robot(copy) => {
                let real = server.robot(id.try_into().unwrap()).unwrap();
                assert_eq!(
                    (copy.at, copy.status, copy.light),
                    (real.at(), real.status(), real.light())
                );
                assert_eq!(replica.robot_position(real.id(), 0.5), Some(real.at_fraction(0.5)));
                assert_eq!(replica.gauge(id).unwrap().fraction(), Some(real.fuel_fraction()));
            }
            Body::Job(copy) => {
                let real = server.job(id.try_into().unwrap()).unwrap();
                assert_eq!((copy.state, copy.done), (real.state(), real.done()));
                assert_eq!(
                    replica.gauge(id).unwrap().fraction().unwrap_or(real.progress()),
                    real.progress()
                );
            }
            _ => assert!(server.exists(id)),
        }
    }
}

#[test]
fn a_replica_equals_the_servers_view_after_every_step() {
    for seed in 0..6 {
        let (mut dice, mut server) = (fastrand::Rng::with_seed(seed), played(GAME));
        let mut client = Client::new(&server, ["ann", "bob"][seed as usize % 2]);
        match seed {
            4 => server.subscribe([]),
            5 => server.set_event_capacity(3),
            _ => {}
        }
        for step in 0..200 {
            match dice.u8(..60) {
                0 => drop(server.load(&server.save()).unwrap()),
                1 => {
                    let leaving =
                        wholes(&server).into_iter().filter(|id| *id != client.actor.into());
                    let export = server.export(leaving.filter(|_| dice.bool())).unwrap();
                    server.import(&export).unwrap();
                }
                _ => drop(server.execute(&random_command(&mut dice))),
            }
            client.update(&mut server);
            let mut fresh = Replica::new();
            fresh.apply(&Feed::new().update(&server, &client.sight(&server), &[])).unwrap();
            assert_eq!(client.replica, fresh, "seed {seed}, step {step}");
            assert_true_to(&server, &client.replica);
            let here = server.actor(client.actor).unwrap().at();
            assert!(
                server
                    .ground_near(here, 8.0)
                    .all(|near| client.replica.ground(near.id()).is_some())
            );
        }
    }
}

const YARD: &str = "
    items.gem = {}
    containers.chest = { at = [2, 0], role = 'storage' }
    containers.safe = { at = [0, 1], team = 'blue', holds = { item = 'gem', data = { code = 'secret' } } }
    actors.ann.containers.backpack.slots = 2
    actors.bob = { at = [1, 0], containers.backpack.slots = 2 }
    robot_kinds.hauler = { speed = 1, fuel = 100 }
    robots.bot.kind = 'hauler'";

#[test]
fn a_walk_is_one_event_and_nothing_else_is_sent_while_it_lasts() {
    let mut server = played(YARD);
    let (mut client, bot) = (Client::new(&server, "ann"), server.find::<RobotId>("bot").unwrap());
    server.spawn(Position::new([0, 5]).unwrap(), "gem").unwrap();
    client.update(&mut server);
    server.advance(1);
    let update = client.update(&mut server);
    let walks = update
        .events()
        .iter()
        .filter(|event| matches!(event.kind(), EventKind::WalkStarted { .. }));
    assert_eq!((walks.count(), update.sent_whole().count()), (1, 0));
    for _ in 0..280 {
        server.advance(1);
        let sent = serde_json::to_value(client.update(&mut server)).unwrap();
        assert_eq!(Vec::from_iter(sent.as_object().unwrap().keys()), ["number", "tick"]);
        assert_true_to(&server, &client.replica);
    }
    assert!(client.replica.robot(bot).unwrap().at.to_array()[1] > 4.5);
    for _ in 0..600 {
        server.advance(1);
        assert!(client.update(&mut server).sent_whole().all(|id| id != bot.into()));
    }
    assert_eq!(client.replica.count(server.find("chest").unwrap(), "gem"), 1);
}

#[test]
fn what_is_closed_or_out_of_sight_is_never_sent() {
    let mut server = played(YARD);
    let (mut client, bob) = (Client::new(&server, "ann"), server.find::<ActorId>("bob").unwrap());
    let mut sent = serde_json::to_string(&client.update(&mut server)).unwrap();
    server.credit(bob, "secret", 5).unwrap();
    server.set_var(bob, "secret", "plan").unwrap();
    server.set_var(None, "secret", "plot").unwrap();
    server.take_all(server.find("safe").unwrap(), server.find("bob.backpack").unwrap()).unwrap();
    sent += &serde_json::to_string(&client.update(&mut server)).unwrap();
    assert!(sent.contains("safe") && !sent.contains("secret"), "{sent}");

    server.move_actor(bob, Position::new([777, 0]).unwrap()).unwrap();
    let update = client.update(&mut server);
    assert_eq!((update.gone(), update.events().len()), (&[ObjectId::from(bob)][..], 0));
}

#[test]
fn a_container_opens_and_closes_as_the_player_comes_and_goes() {
    let mut server = played(YARD);
    let (mut client, chest) =
        (Client::new(&server, "ann"), server.find::<ContainerId>("chest").unwrap());
    server.add(chest, "3 gem").unwrap();
    for (x, expected) in [(0, Some(3)), (8, Some(0)), (30, None), (3, Some(3))] {
        server.move_actor(client.actor, Position::new([x, 0]).unwrap()).unwrap();
        client.update(&mut server);
        assert_eq!(
            client.replica.container(chest).map(|_| client.replica.count(chest, "gem")),
            expected
        );
    }
}

#[test]
fn a_lost_update_is_noticed_and_a_snapshot_mends_it() {
    let mut server = played(YARD);
    let (mut client, chest) = (Client::new(&server, "ann"), server.find("chest").unwrap());
    client.update(&mut server);
    server.add(chest, "gem").unwrap();
    let (before, sight) = (client.replica.clone(), client.sight(&server));
    let [_lost, next] = [(); 2].map(|()| client.feed.update(&server, &sight, &[]));
    client.replica.apply(&next).unwrap_err();
    assert_eq!(client.replica, before);
    client.feed.restart();
    assert!(client.update(&mut server).is_snapshot());
    assert_eq!(client.replica.count(chest, "gem"), 1);
}

#[test]
fn a_hot_reload_that_moves_item_ids_sends_a_snapshot() {
    let mut server = played(YARD);
    let (mut client, chest) = (Client::new(&server, "ann"), server.find("chest").unwrap());
    server.add(chest, "2 gem").unwrap();
    client.update(&mut server);
    server.set_content(played(&format!("items.axe = {{}}\n{YARD}")).content().clone()).unwrap();
    assert!(client.update(&mut server).is_snapshot());
    assert_eq!(client.replica.count(chest, "gem"), 2);
}

#[test]
fn the_example_server_refuses_forged_commands_and_keeps_its_clients_exact() {
    crate::server::main().unwrap();
}
