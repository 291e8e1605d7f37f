//! Lists that are empty in every record, so that no sample can enter a loop over one.

use hashbrown::HashSet;

use super::Machine;
use crate::classfile::{Member, Name};
use crate::terms::Term;

#[derive(Default)]
pub(crate) struct EmptyLists {
    /// The class and the name of each field that holds one.
    pub(crate) fields: HashSet<(Name, Name)>,
    /// What has been taken from those fields.
    values: HashSet<Term>,
}

impl Machine<'_> {
    pub(super) fn note_if_empty(&mut self, field: &Member, value: Term) {
        let lists = &mut self.empty_lists;
        if !lists.fields.is_empty()
            && lists.fields.contains(&(field.class.clone(), field.name.clone()))
        {
            lists.values.insert(value);
        }
    }

    /// A method that is given only these does the same for every record.
    pub(super) fn are_empty_lists(&self, arguments: &[Term]) -> bool {
        let lists = &self.empty_lists;
        // A string is a value, which does not show what field it came from.
        let is_empty = |list: &Term| match self.terms.text(*list) {
            Some(text) => text.is_empty(),
            None => lists.values.contains(list) && self.items(*list) == Some(&[]),
        };
        !lists.fields.is_empty() && !arguments.is_empty() && arguments.iter().all(is_empty)
    }
}
