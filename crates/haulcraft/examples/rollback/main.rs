//! Two GGRS peers play one economy over UDP on this computer, with delay and loss, and agree on
//! every frame's hash. GGRS's sync test runs first.

mod game;
mod sessions;
mod socket;

use game::Game;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const FRAMES: usize = 600;

fn main() -> Fallible<()> {
    let tested = sessions::sync_test(FRAMES as i32, |_| {})?;
    println!("sync test: {} rollbacks, and no hash differed", tested.rollbacks);

    let peers = sessions::play([Game::new()?, Game::new()?], FRAMES)?;
    for (player, game) in peers.iter().enumerate() {
        let (hash, Game { rollbacks, waits, .. }) = (game.hashes[FRAMES - 1], game);
        println!("peer {player}: hash {hash:016x}, {rollbacks} rollbacks, {waits} frames sat out");
    }
    assert_eq!(peers[0].hashes[..FRAMES], peers[1].hashes[..FRAMES]);
    Ok(())
}
