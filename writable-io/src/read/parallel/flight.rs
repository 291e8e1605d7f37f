//! The jobs in flight: their threads, their order and their memory.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Scope};

use super::Done;
use super::jobs::{Job, Outcome};
use super::orders::Orders;
use crate::error::{Error, Result};

/// Large enough to make a hand-over cheap, small enough to stay in the processor's cache.
const BATCH_LEN: usize = 256 << 10;
const MEMORY: usize = 64 << 20;
/// Enough that no helper idles while the caller does a job, and then cuts the next.
const JOBS_PER_THREAD: usize = 3;
/// As a main thread has, so that the same nesting can be decoded.
const STACK_SIZE: usize = 8 << 20;

/// Guesses how large a job will be once it is decompressed, from those before it.
#[derive(Default)]
pub(super) struct Pace {
    expansion: usize,
    delivered: usize,
    buffers: Vec<Vec<u8>>,
}

impl Pace {
    pub(super) fn buffer(&mut self) -> Vec<u8> {
        self.buffers.pop().unwrap_or_default()
    }

    /// Nothing is known at first, so the first jobs are as small as can be.
    pub(super) fn batch_len(&self) -> usize {
        BATCH_LEN.checked_div(self.expansion).unwrap_or(0).max(1)
    }

    /// How many jobs may be in flight. It starts low, for the same reason.
    pub(super) fn window(&self) -> usize {
        self.delivered + JOBS_PER_THREAD
    }

    pub(super) fn memory_for(&self, job: &Job) -> usize {
        job.stored_len().saturating_mul(self.expansion.max(1))
    }

    pub(super) fn deliver<T, E: From<Error>>(
        &mut self,
        outcome: Outcome<T>,
        take: &mut impl FnMut(Done<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.expansion = outcome.expansion.max(self.expansion / 2);
        self.delivered += 1;
        self.buffers.push(outcome.buffer);
        if let Some(done) = outcome.done {
            take(done)?;
        }
        match outcome.failure {
            Some(error) => Err(error.into()),
            None => Ok(()),
        }
    }
}

type Order<T> = (Job, Sender<Outcome<T>>);

pub(super) struct Flight<'a, T, M, W> {
    orders: Arc<Orders<Order<T>>>,
    /// Where each job's outcome will come, and the memory that it counts for, oldest first.
    pending: VecDeque<(Receiver<Outcome<T>>, usize)>,
    memory_used: usize,
    /// Makes what does the jobs of one thread.
    worker: &'a M,
    /// The caller's own, once it has done a job.
    own_worker: Option<W>,
    /// Both count the caller's.
    started: usize,
    threads: usize,
}

impl<'a, T: Send + 'a, M: Fn() -> W + Sync, W: FnMut(Job) -> Outcome<T>> Flight<'a, T, M, W> {
    pub(super) fn new(threads: usize, worker: &'a M) -> Self {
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

    /// Gives the oldest outcome if it is ready, or if one more job must wait for it.
    pub(super) fn make_room(&mut self, memory: usize, window: usize) -> Result<Option<Outcome<T>>> {
        let is_full = self.pending.len() >= window.min(self.threads * JOBS_PER_THREAD)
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
    pub(super) fn oldest(&mut self) -> Result<Option<Outcome<T>>> {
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

    fn pop(&mut self) -> Option<Receiver<Outcome<T>>> {
        let (outcome, memory) = self.pending.pop_front()?;
        self.memory_used -= memory;
        Some(outcome)
    }

    /// Helpers start as they are needed, so that a small file takes few.
    pub(super) fn send(&mut self, scope: &'a Scope<'a, '_>, memory: usize, job: Job) {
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

impl<T, M, W> Drop for Flight<'_, T, M, W> {
    fn drop(&mut self) {
        self.orders.close();
    }
}

fn serve<T, W: FnMut(Job) -> Outcome<T>>(orders: &Orders<Order<T>>, worker: impl Fn() -> W) {
    // It is made with a job in hand, so that a panic in the making fails that job.
    let mut run = None;
    while let Some((job, reply)) = orders.wait_and_take() {
        _ = reply.send(run.get_or_insert_with(&worker)(job));
    }
}
