//! Merging sorted runs.

use std::io::Read;

use writable_core::RawComparator;

use crate::error::{Error, ErrorKind, Result};
use crate::read::Scanner;

/// The records of several runs in key order. Of equal keys, an earlier run's come first.
pub(super) struct Merge<R> {
    /// `None` once a run has ended.
    runs: Vec<Option<Scanner<R>>>,
    /// A tournament: node `n` has the children `2n` and `2n + 1`, with the runs as the leaves.
    /// Each node holds the run that lost there, and node 0 the one that won them all.
    losers: Vec<usize>,
    started: bool,
    /// The last key, if the runs are not ours and so may be out of order.
    previous: Option<Vec<u8>>,
}

impl<R: Read> Merge<R> {
    pub(super) fn new(runs: Vec<Scanner<R>>, check_order: bool) -> Self {
        let losers = vec![0; runs.len()];
        let runs = runs.into_iter().map(Some).collect();
        Self { runs, losers, started: false, previous: check_order.then(Vec::new) }
    }

    /// Moves to the next record, if there is one. After an error there is none.
    #[inline]
    pub(super) fn advance(&mut self, comparator: &impl RawComparator) -> Result<bool> {
        let moved =
            if self.started { self.replace_winner(comparator) } else { self.start(comparator) };
        moved.inspect_err(|_| self.runs.fill_with(|| None))?;
        Ok(self.winner().is_some())
    }

    /// The record that [`advance`](Self::advance) moved to.
    #[inline]
    pub(super) fn record(&self) -> (&[u8], &[u8]) {
        self.winner().map(|run| (run.key(), run.value())).unwrap_or_default()
    }

    #[inline]
    fn winner(&self) -> Option<&Scanner<R>> {
        self.runs[self.losers[0]].as_ref()
    }

    fn start(&mut self, comparator: &impl RawComparator) -> Result<()> {
        self.started = true;
        for run in &mut self.runs {
            advance_run(run)?;
        }
        self.losers[0] = self.play(1, comparator);
        Ok(())
    }

    /// Plays every match below `node`, and gives the winner.
    fn play(&mut self, node: usize, comparator: &impl RawComparator) -> usize {
        if let Some(run) = node.checked_sub(self.runs.len()) {
            return run;
        }
        let (a, b) = (self.play(2 * node, comparator), self.play(2 * node + 1, comparator));
        let (winner, loser) = if self.beats(a, b, comparator) { (a, b) } else { (b, a) };
        self.losers[node] = loser;
        winner
    }

    #[inline]
    fn replace_winner(&mut self, comparator: &impl RawComparator) -> Result<()> {
        let mut winner = self.losers[0];
        let run = &mut self.runs[winner];
        if let (Some(previous), Some(run)) = (&mut self.previous, &run) {
            run.key().clone_into(previous);
        }
        advance_run(run)?;
        if let (Some(previous), Some(run)) = (&self.previous, &run)
            && comparator.compare_bytes(previous, run.key()).is_gt()
        {
            let message = "the input is not sorted: this key is smaller than the one before it";
            return Err(run.locate(Error::new(ErrorKind::OutOfOrder, message)));
        }
        let mut node = (winner + self.runs.len()) / 2;
        while node > 0 {
            let rival = self.losers[node];
            let upset = self.beats(rival, winner, comparator);
            (winner, self.losers[node]) =
                std::hint::select_unpredictable(upset, (rival, winner), (winner, rival));
            node /= 2;
        }
        self.losers[0] = winner;
        Ok(())
    }

    #[inline]
    fn beats(&self, a: usize, b: usize, comparator: &impl RawComparator) -> bool {
        match (&self.runs[a], &self.runs[b]) {
            (Some(x), Some(y)) => {
                comparator.compare_bytes(x.key(), y.key()).then(a.cmp(&b)).is_lt()
            }
            (x, _) => x.is_some(),
        }
    }
}

#[inline]
fn advance_run(run: &mut Option<Scanner<impl Read>>) -> Result<()> {
    if let Some(scanner) = run
        && !scanner.advance()?
    {
        *run = None;
    }
    Ok(())
}
