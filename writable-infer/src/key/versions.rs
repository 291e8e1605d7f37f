//! Fields that only older versions have, which a schema can neither compare nor hash.

use writable_core::schema::{Body, DefinitionId, Version};

use super::Search;
use super::experiments::Experiment;
use crate::machine::Run;
use crate::samples::{Pair, Sampler, decides_in_older_versions};

impl Search<'_, '_> {
    /// Refuses if Java `tells_apart` two records of an older version that differ in such a field.
    pub(super) fn check_older_fields(
        &mut self,
        id: DefinitionId,
        tells_apart: impl Fn(&mut Self, &Pair) -> Run<bool>,
    ) -> Run<()> {
        let current = self.draft[id].clone();
        let Body::Struct { version: Some(version), fields } = &current.body else { return Ok(()) };
        for (index, field) in fields.iter().enumerate() {
            let Some(last) = field.until.filter(|_| !field.is_in(version.current)) else {
                continue;
            };
            // The proof itself has older records then.
            if decides_in_older_versions(fields, index, version.current) {
                continue;
            }
            let mut older = current.clone();
            older.body = Body::Struct {
                version: Some(Version::new(version.tag, version.oldest, last)),
                fields: fields.clone(),
            };
            self.draft.set(id, older);
            let matters = self.matters(id, index, &tells_apart);
            self.draft.set(id, current.clone());
            if matters? {
                return Err(self.refuse(format_args!(
                    "it looks at `{}`, which the current version lacks",
                    field.name
                )));
            }
        }
        Ok(())
    }

    fn matters(
        &mut self,
        id: DefinitionId,
        index: usize,
        tells_apart: &impl Fn(&mut Self, &Pair) -> Run<bool>,
    ) -> Run<bool> {
        let Some(case) = Sampler::new(self.draft, &mut self.machine.terms).case(id, 0) else {
            return Ok(false);
        };
        let held = self.draft[id].variants()[0][index].sources();
        for Experiment { records, .. } in self.experiments(&case, index, &held).into_iter().take(64)
        {
            if tells_apart(self, &records)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
