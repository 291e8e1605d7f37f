//! Single records that go as deep as is allowed, through any of their variants.

use fastrand::Rng;
use writable_core::schema::DefinitionId;

use super::{Sample, Sampler};

/// How many times a definition may be inside itself.
const MAX_REPEATS: usize = 2;

impl Sampler<'_> {
    /// Its lists have an item and its nullables a value, down to where it holds itself twice.
    pub(crate) fn deep(mut self, id: DefinitionId, seed: u64) -> Option<Sample> {
        self.deep = Some(Rng::with_seed(seed));
        self.deep_record(id)
    }

    pub(super) fn deep_record(&mut self, id: DefinitionId) -> Option<Sample> {
        if self.inside.iter().filter(|&&outer| outer == id).count() > MAX_REPEATS {
            return None;
        }
        let mut rng = self.deep.as_mut()?.fork();
        let variant = rng.choice(0..self.draft[id].variants().len())?;
        let case = self.case(id, variant)?;
        Some(case.random_record(self, &mut rng))
    }
}
