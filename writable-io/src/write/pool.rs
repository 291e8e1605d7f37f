//! Compressing blocks, here or on other threads, and getting them back in order.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use super::block::{Block, Encoder};
use crate::error::Result;

/// One to work on and one waiting, so that no thread idles while the caller fills the next.
const BLOCKS_PER_THREAD: usize = 2;

pub(super) enum Pool {
    Inline(Encoder),
    Threads(Threads),
}

/// Blocks are dealt out in turn and collected in turn, which keeps their order.
#[derive(Default)]
pub(super) struct Threads {
    lanes: Vec<(Sender<Block>, Receiver<Result<Block>>)>,
    handles: Vec<JoinHandle<()>>,
    sent: usize,
    received: usize,
}

impl Pool {
    pub(super) fn new(threads: usize, encoder: impl Fn() -> Result<Encoder>) -> Result<Self> {
        if threads <= 1 {
            return Ok(Self::Inline(encoder()?));
        }
        let mut pool = Threads::default();
        for _ in 0..threads {
            pool.spawn(encoder()?)?;
        }
        Ok(Self::Threads(pool))
    }

    /// Takes a block, and gives back the oldest one, compressed, if no more can be held.
    pub(super) fn exchange(&mut self, block: Block) -> Result<Option<Block>> {
        let pool = match self {
            Self::Inline(encoder) => return encoder.encode(block).map(Some),
            Self::Threads(pool) => pool,
        };
        pool.lanes[pool.sent % pool.lanes.len()].0.send(block).map_err(|_| thread_lost())?;
        pool.sent += 1;
        if pool.sent - pool.received < pool.lanes.len() * BLOCKS_PER_THREAD {
            return Ok(None);
        }
        self.oldest()
    }

    /// Waits for the oldest block that has not been given back.
    pub(super) fn oldest(&mut self) -> Result<Option<Block>> {
        match self {
            Self::Threads(pool) if pool.received < pool.sent => {
                let (_, done) = &pool.lanes[pool.received % pool.lanes.len()];
                pool.received += 1;
                done.recv().map_err(|_| thread_lost())?.map(Some)
            }
            _ => Ok(None),
        }
    }
}

impl Threads {
    fn spawn(&mut self, mut encoder: Encoder) -> io::Result<()> {
        let ((send, blocks), (send_back, done)) = (channel(), channel());
        let work = move || {
            for block in blocks {
                if send_back.send(encoder.encode(block)).is_err() {
                    break;
                }
            }
        };
        self.handles.push(thread::Builder::new().name("writable-compress".into()).spawn(work)?);
        self.lanes.push((send, done));
        Ok(())
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.lanes.clear();
        for handle in self.handles.drain(..) {
            // A panic there has been printed, and has failed the write.
            let _ = handle.join();
        }
    }
}

fn thread_lost() -> io::Error {
    io::Error::other("a compressing thread panicked")
}
