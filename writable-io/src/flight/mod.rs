//! Jobs in flight: their threads, their order and their memory.

mod orders;
mod spares;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Scope};
use std::{fmt, io};

use orders::Orders;
pub use spares::Spares;

use crate::error::Result;

const MEMORY: usize = 64 << 20;
/// Enough that no helper idles while the caller does a job, and then cuts the next.
const JOBS_PER_THREAD: usize = 3;
/// As a main thread has, so that the same nesting can be decoded.
const STACK_SIZE: usize = 8 << 20;

/// Turns jobs `J` into outcomes `O` on the caller's thread and on helpers, and keeps their order.
/// Each thread that works has a `W`, which `M` makes.
pub struct Flight<'a, J, O, M, W> {
    orders: Arc<Orders<(J, Sender<O>)>>,
    /// Where each job's outcome will come, and the memory that it counts for, oldest first.
    pending: VecDeque<(Receiver<O>, usize)>,
    memory_used: usize,
    worker: &'a M,
    /// The caller's own, once it has done a job.
    own_worker: Option<W>,
    /// Both count the caller's.
    started: usize,
    threads: usize,
}

impl<'a, J: Send + 'a, O: Send + 'a, M: Fn() -> W + Sync, W: FnMut(J) -> O> Flight<'a, J, O, M, W> {
    /// `threads` counts the caller's.
    pub fn new(threads: usize, worker: &'a M) -> Self {
        Self {
            orders: Arc::new(Orders::new()),
            pending: VecDeque::new(),
            memory_used: 0,
            worker,
            own_worker: None,
            started: 1,
            threads,
        }
    }

    /// Gives the oldest outcome if it is ready, or if one more job must wait for it: for its
    /// `memory`, or because at most `window` jobs may be in flight.
    pub fn make_room(&mut self, memory: usize, window: usize) -> Result<Option<O>> {
        let is_full = self.pending.len()
            >= window.min(self.threads.saturating_mul(JOBS_PER_THREAD))
            || self.memory_used.saturating_add(memory) > MEMORY;
        if is_full {
            return self.oldest();
        }
        let ready = self.pending.front().and_then(|(outcome, _)| outcome.try_recv().ok());
        if ready.is_some() {
            self.pop();
        }
        Ok(ready)
    }

    /// Waits for the oldest outcome, and meanwhile does jobs that no helper has begun.
    pub fn oldest(&mut self) -> Result<Option<O>> {
        let Some(outcome) = self.pop() else { return Ok(None) };
        loop {
            if let Ok(ready) = outcome.try_recv() {
                return Ok(Some(ready));
            }
            let Some((job, reply)) = self.orders.take() else { break };
            _ = reply.send(self.own_worker.get_or_insert_with(self.worker)(job));
        }
        // The scope passes the panic on.
        Ok(Some(outcome.recv().map_err(|_| io::Error::other("a reading thread panicked"))?))
    }

    fn pop(&mut self) -> Option<Receiver<O>> {
        let (outcome, memory) = self.pending.pop_front()?;
        self.memory_used -= memory;
        Some(outcome)
    }

    /// Helpers start as they are needed, so that a small file takes few.
    pub fn send(&mut self, scope: &'a Scope<'a, '_>, memory: usize, job: J) {
        if self.started < self.threads.min(self.pending.len() + 2) {
            let (orders, worker) = (Arc::clone(&self.orders), self.worker);
            let thread = thread::Builder::new().name("writable-read".into()).stack_size(STACK_SIZE);
            match thread.spawn_scoped(scope, move || serve(&orders, worker)) {
                Ok(_) => self.started += 1,
                Err(_) => self.threads = self.started,
            }
        }
        let (reply, outcome) = channel();
        self.orders.add((job, reply));
        let memory = memory.min(MEMORY);
        self.pending.push_back((outcome, memory));
        self.memory_used += memory;
    }
}

impl<J, O, M, W> fmt::Debug for Flight<'_, J, O, M, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Flight").field("jobs", &self.pending.len()).finish_non_exhaustive()
    }
}

impl<J, O, M, W> Drop for Flight<'_, J, O, M, W> {
    fn drop(&mut self) {
        self.orders.close();
    }
}

fn serve<J, O, W: FnMut(J) -> O>(orders: &Orders<(J, Sender<O>)>, worker: impl Fn() -> W) {
    // It is made with a job in hand, so that a panic in the making fails that job.
    let mut run = None;
    while let Some((job, reply)) = orders.wait_and_take() {
        _ = reply.send(run.get_or_insert_with(&worker)(job));
    }
}
