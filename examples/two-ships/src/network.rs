//! UDP over loopback, made as bad as a poor connection.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use ggrs::{Message, NonBlockingSocket};

/// The share of packets that are lost.
const LOSS: f32 = 0.15;
/// The delay of the rest in milliseconds, each way. Its spread reorders them.
const DELAY: std::ops::Range<u64> = 40..80;

pub struct PoorSocket {
    socket: UdpSocket,
    /// Packets on their way, each with the time at which it arrives.
    delayed: Vec<(Instant, SocketAddr, Message)>,
}

impl PoorSocket {
    /// Listens on a port that the system chooses.
    pub fn bind() -> io::Result<PoorSocket> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(PoorSocket { socket, delayed: Vec::new() })
    }

    pub fn port(&self) -> io::Result<u16> {
        Ok(self.socket.local_addr()?.port())
    }
}

impl NonBlockingSocket<SocketAddr> for PoorSocket {
    fn send_to(&mut self, message: &Message, peer: &SocketAddr) {
        // A packet that cannot be sent is one more loss, which GGRS makes good.
        if let Ok(bytes) = bincode::serialize(message)
            && fastrand::f32() >= LOSS
        {
            _ = self.socket.send_to(&bytes, peer);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut buffer, now) = ([0; 4096], Instant::now());
        while let Ok((length, peer)) = self.socket.recv_from(&mut buffer) {
            if let Ok(message) = bincode::deserialize(&buffer[..length]) {
                self.delayed.push((
                    now + Duration::from_millis(fastrand::u64(DELAY)),
                    peer,
                    message,
                ));
            }
        }
        let arrived = self.delayed.extract_if(.., |packet| packet.0 <= now);
        arrived.map(|(_, peer, message)| (peer, message)).collect()
    }
}
