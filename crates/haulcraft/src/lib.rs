//! The item economy of a game.
