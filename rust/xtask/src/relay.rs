//! Stands between a UDP server and its clients on this machine, and makes the line a bad one.

use std::collections::{BTreeMap, HashMap};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, UdpSocket};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;

/// How soon a thread sees that the relay has been dropped.
const PATIENCE: Duration = Duration::from_millis(100);
/// The bytes that IP and UDP add to each packet.
const HEADERS: u64 = 28;
/// The share of packets that come a further twice the jitter late, behind those that follow them.
const REORDERED: f64 = 0.02;

#[derive(Clone, Copy)]
pub struct Line {
    /// Milliseconds there and back, and by how many more or fewer that varies.
    pub round_trip: u32,
    pub jitter: u32,
    /// The share that is lost, each way.
    pub loss: f64,
    pub seed: u64,
}

/// It runs until it is dropped.
pub struct Relay {
    /// Where the clients connect.
    pub port: u16,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    has_ended: AtomicBool,
    downloads: Mutex<Vec<Arc<AtomicU64>>>,
}

struct Packet {
    through: Arc<UdpSocket>,
    to: SocketAddr,
    bytes: Vec<u8>,
}

/// A port that nothing listens on.
pub fn free_port() -> Result<u16> {
    Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port())
}

fn bind() -> Result<Arc<UdpSocket>> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    socket.set_read_timeout(Some(PATIENCE))?;
    Ok(socket.into())
}

impl Line {
    /// How long one packet takes one way, unless it is lost.
    fn delay(&self, rng: &mut Rng) -> Option<Duration> {
        let jitter = f64::from(self.jitter);
        let late = if rng.f64() < REORDERED { 2.0 * jitter } else { 0.0 };
        let milliseconds = f64::from(self.round_trip) / 2.0 + (rng.f64() - 0.5) * jitter + late;
        (rng.f64() >= self.loss).then(|| Duration::from_secs_f64(milliseconds.max(0.0) / 1000.0))
    }

    fn carry(self, packets: &Receiver<Packet>) {
        let (mut flying, mut rng) = (BTreeMap::<_, Packet>::new(), Rng::with_seed(self.seed));
        for serial in 0u64.. {
            let now = Instant::now();
            for (_, packet) in flying.extract_if(..(now, u64::MAX), |_, _| true) {
                // A peer that has quit is no fault.
                _ = packet.through.send_to(&packet.bytes, packet.to);
            }
            match packets.recv_timeout(flying.keys().next().map_or(PATIENCE, |(due, _)| *due - now)) {
                Ok(packet) => flying.extend(self.delay(&mut rng).map(|it| ((Instant::now() + it, serial), packet))),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

impl Shared {
    fn listen(&self, socket: &UdpSocket, mut take: impl FnMut(SocketAddr, Vec<u8>)) {
        let mut buffer = vec![0; usize::from(u16::MAX)];
        while !self.has_ended.load(Relaxed) {
            if let Ok((length, from)) = socket.recv_from(&mut buffer) {
                take(from, buffer[..length].to_vec());
            }
        }
    }

    /// Returns the socket by which the server knows a new client.
    fn admit(self: &Arc<Self>, client: SocketAddr, front: Arc<UdpSocket>, line: Sender<Packet>) -> Arc<UdpSocket> {
        let (socket, download) = (bind().expect("a loopback port is free"), Arc::<AtomicU64>::default());
        self.downloads.lock().expect("nothing panics under the lock").push(download.clone());
        let (shared, back) = (self.clone(), socket.clone());
        thread::spawn(move || {
            shared.listen(&back, |_, bytes| {
                download.fetch_add(bytes.len() as u64 + HEADERS, Relaxed);
                _ = line.send(Packet { through: front.clone(), to: client, bytes });
            });
        });
        socket
    }
}

impl Relay {
    pub fn start(server_port: u16, line: Line) -> Result<Self> {
        let (front, (sender, packets)) = (bind()?, mpsc::channel());
        let relay = Self { port: front.local_addr()?.port(), shared: Arc::default() };
        let (shared, to) = (relay.shared.clone(), (Ipv4Addr::LOCALHOST, server_port).into());
        thread::spawn(move || line.carry(&packets));
        thread::spawn(move || {
            let mut clients = HashMap::new();
            shared.listen(&front, |from, bytes| {
                let through = clients.entry(from).or_insert_with(|| shared.admit(from, front.clone(), sender.clone()));
                _ = sender.send(Packet { through: through.clone(), to, bytes });
            });
        });
        Ok(relay)
    }

    /// The bytes that the server has sent each client since this was last asked.
    pub fn take_downloads(&self) -> Vec<u64> {
        self.shared.downloads.lock().iter().flat_map(|all| all.iter().map(|it| it.swap(0, Relaxed))).collect()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.shared.has_ended.store(true, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_loses_its_share_and_keeps_its_round_trip() {
        let (line, rng) = (Line { round_trip: 150, jitter: 20, loss: 0.05, seed: 0 }, &mut Rng::with_seed(1));
        let mut delays = Vec::from_iter((0..10_000).filter_map(|_| line.delay(rng)).map(|it| it.as_millis()));
        delays.sort_unstable();
        assert!((9400..9600).contains(&delays.len()));
        assert_eq!([0, delays.len() / 2, delays.len() - 1].map(|index| delays[index]), [65, 75, 124]);
    }

    #[test]
    fn each_client_gets_its_own_answer_which_is_counted() -> Result<()> {
        let server = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        let relay = Relay::start(server.local_addr()?.port(), Line { round_trip: 4, jitter: 2, loss: 0.0, seed: 0 })?;
        for word in ["one", "three"] {
            let (client, buffer) = (UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?, &mut [0; 9]);
            [&server, &client].into_iter().try_for_each(|it| it.set_read_timeout(Some(Duration::from_secs(30))))?;
            client.send_to(word.as_bytes(), (Ipv4Addr::LOCALHOST, relay.port))?;
            let (length, from) = server.recv_from(buffer)?;
            server.send_to(&buffer[..length].to_ascii_uppercase(), from)?;
            let length = client.recv(buffer)?;
            assert_eq!(buffer[..length], *word.to_uppercase().as_bytes());
        }
        assert_eq!(relay.take_downloads(), [3 + HEADERS, 5 + HEADERS]);
        Ok(())
    }
}
