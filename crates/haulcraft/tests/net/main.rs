//! Replay, rollback and replicas.
#![cfg(feature = "files")]

#[path = "../save/game.rs"]
mod fixture;
#[path = "../../examples/rollback/game.rs"]
mod game;
#[path = "../../examples/server.rs"]
mod server;
#[path = "../../examples/rollback/sessions.rs"]
mod sessions;
#[path = "../../examples/rollback/socket.rs"]
mod socket;

mod replay;
mod replica;
mod rollback;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
