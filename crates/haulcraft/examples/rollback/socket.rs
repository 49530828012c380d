//! A UDP socket on the loopback address that behaves like a bad network.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use ggrs::{Message, NonBlockingSocket};

/// Loses one packet in ten, and delays each of the others by 10 to 30 ms, which also reorders them.
pub struct BadSocket {
    socket: UdpSocket,
    dice: fastrand::Rng,
    delayed: Vec<(Instant, SocketAddr, Vec<u8>)>,
}

impl BadSocket {
    /// On a port that the system chooses.
    pub fn bind(seed: u64) -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, dice: fastrand::Rng::with_seed(seed), delayed: Vec::new() })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

impl NonBlockingSocket<SocketAddr> for BadSocket {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        if self.dice.u8(..10) > 0
            && let Ok(packet) = serde_json::to_vec(message)
        {
            let due = Instant::now() + Duration::from_millis(self.dice.u64(10..=30));
            self.delayed.push((due, *to, packet));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let now = Instant::now();
        for (_, to, packet) in self.delayed.extract_if(.., |(due, ..)| *due <= now) {
            // A packet that cannot be sent is one more that is lost.
            self.socket.send_to(&packet, to).ok();
        }
        let (mut messages, mut buffer) = (Vec::new(), [0; 8192]);
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            let message = serde_json::from_slice(&buffer[..length]).ok();
            messages.extend(message.map(|message| (from, message)));
        }
        messages
    }
}
