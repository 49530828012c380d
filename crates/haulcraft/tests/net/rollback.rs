//! The economy under GGRS.

use crate::game::{Game, Input};
use crate::sessions::{play, play_unevenly, sync_test};

/// The same inputs, with no network and no rollback.
fn alone(frames: i32) -> Game {
    let mut game = Game::new().unwrap();
    (0..frames).for_each(|frame| game.step([0, 1].map(|player| Input::scripted(player, frame))));
    game.confirm(frames);
    game
}

#[test]
fn peers_on_a_bad_network_agree_on_every_hash_and_show_each_event_once() {
    for peer in play([Game::new().unwrap(), Game::new().unwrap()], 150).unwrap() {
        let straight = alone(peer.hashes.len() as i32);
        assert!(peer.rollbacks > 0 && straight.economy.total("ingot").unwrap() > 0);
        assert_eq!(peer.hashes, straight.hashes);
        assert_eq!(peer.events, straight.events);
    }
}

#[test]
fn a_peer_that_runs_ahead_sits_frames_out_and_still_agrees() {
    let [fast, slow] =
        play_unevenly([Game::new().unwrap(), Game::new().unwrap()], 130, 10).unwrap();
    assert!(fast.waits > slow.waits, "{} and {}", fast.waits, slow.waits);
    assert_eq!(fast.hashes[..130], slow.hashes[..130]);
}

#[test]
fn a_peer_that_cheats_is_noticed() {
    let mut cheat = Game::new().unwrap();
    cheat.economy.add(cheat.economy.find("left.backpack").unwrap(), "gem").unwrap();
    let error = play([cheat, Game::new().unwrap()], 10_000).err().unwrap();
    assert!(error.to_string().contains("hashes differ"), "{error}");
}

#[test]
fn the_sync_test_passes() {
    let (tested, straight) = (sync_test(120, |_| {}).unwrap(), alone(120));
    assert!(tested.rollbacks > 100);
    assert_eq!((tested.hashes, tested.events), (straight.hashes, straight.events));
}

#[test]
fn the_sync_test_catches_state_that_is_kept_outside_the_economy() {
    let mut outside = 0;
    let tested = sync_test(30, |game| {
        outside += 1;
        game.economy
            .set_user(game.economy.find::<haulcraft::ActorId>("left").unwrap(), outside)
            .unwrap();
    });
    assert!(matches!(
        tested.err().unwrap().downcast_ref(),
        Some(ggrs::GgrsError::MismatchedChecksum { .. })
    ));
}
