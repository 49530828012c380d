//! The two kinds of GGRS session: peer to peer, and the sync test.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use ggrs::{
    DesyncDetection, Frame, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState,
};

use super::Fallible;
use super::game::{Game, Haul, Input};
use super::socket::BadSocket;

const PATIENCE: Duration = Duration::from_secs(60);

struct Peer {
    player: usize,
    session: P2PSession<Haul>,
    game: Game,
    /// How many frames GGRS has asked it to sit out, because it is ahead of the other.
    to_skip: u32,
}

impl Peer {
    fn new(player: usize, game: Game, socket: BadSocket, other: SocketAddr) -> Fallible<Self> {
        let session = SessionBuilder::<Haul>::new()
            .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
            .with_disconnect_timeout(PATIENCE)
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), 1 - player)?
            .start_p2p_session(socket)?;
        Ok(Self { player, session, game, to_skip: 0 })
    }

    /// What a game does on each of its frames.
    fn frame(&mut self) -> Fallible<()> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(format!("the peers' hashes differ on frame {frame}").into());
                }
                GgrsEvent::WaitRecommendation { skip_frames } => self.to_skip = skip_frames,
                _ => {}
            }
        }
        if self.to_skip > 0 {
            self.to_skip -= 1;
            self.game.waits += 1;
        } else if self.session.current_state() == SessionState::Running {
            let input = Input::scripted(self.player, self.session.current_frame());
            self.session.add_local_input(self.player, input)?;
            // Inputs that arrive during `advance_frame` might not have been rolled back for yet.
            let certain = self.session.confirmed_frame();
            self.game.handle(self.session.advance_frame()?)?;
            self.game.confirm(certain);
        }
        Ok(())
    }
}

/// Plays over a bad network until both peers have confirmed at least `frames`.
pub fn play(games: [Game; 2], frames: usize) -> Fallible<[Game; 2]> {
    play_unevenly(games, frames, 1)
}

/// The same, while the second peer's computer takes `slowness` times as long for a frame.
pub fn play_unevenly(
    [left, right]: [Game; 2],
    frames: usize,
    slowness: u32,
) -> Fallible<[Game; 2]> {
    let (one, other) = (BadSocket::bind(1)?, BadSocket::bind(2)?);
    let addresses = [one.address()?, other.address()?];
    let mut peers =
        [Peer::new(0, left, one, addresses[1])?, Peer::new(1, right, other, addresses[0])?];
    let began = Instant::now();
    while peers.iter().any(|peer| peer.game.hashes.len() < frames) {
        if began.elapsed() > PATIENCE {
            return Err("the peers did not finish in time".into());
        }
        peers[1].frame()?;
        for _ in 0..slowness {
            peers[0].frame()?;
            std::thread::sleep(Duration::from_millis(2));
        }
    }
    Ok(peers.map(|peer| peer.game))
}

/// Has GGRS roll back on every frame, and compare the hashes of the frames that it plays again.
/// `meddle` runs after each frame, as the rest of a game would.
pub fn sync_test(frames: Frame, mut meddle: impl FnMut(&mut Game)) -> Fallible<Game> {
    let mut session =
        SessionBuilder::<Haul>::new().with_check_distance(3).start_synctest_session()?;
    let mut game = Game::new()?;
    for frame in 0..frames {
        for player in 0..2 {
            session.add_local_input(player, Input::scripted(player, frame))?;
        }
        for request in session.advance_frame()? {
            let advances = matches!(request, ggrs::GgrsRequest::AdvanceFrame { .. });
            game.handle(vec![request])?;
            if advances {
                meddle(&mut game);
            }
        }
    }
    game.confirm(frames);
    Ok(game)
}
