//! The objects of one path, in pages that paths share until one of them writes.
//!
//! Each branch copies the heap, so without pages a loop over a long list takes quadratic time.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Object;
use crate::terms::Term;

/// How many terms in a row have their objects on one page.
const PAGE_TERMS: u32 = 64;

type Page = BTreeMap<Term, Rc<Object>>;

#[derive(Clone, Default)]
pub(crate) struct Heap {
    pages: BTreeMap<u32, Rc<Page>>,
    len: usize,
}

fn page_of(term: Term) -> u32 {
    term.index() / PAGE_TERMS
}

impl Heap {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// About how many entries are copied for another path, with the page that it then writes to.
    pub(super) fn copy_cost(&self) -> usize {
        self.pages.len() + self.len.min(PAGE_TERMS as usize / 2)
    }

    pub(super) fn get(&self, term: Term) -> Option<&Rc<Object>> {
        self.pages.get(&page_of(term))?.get(&term)
    }

    pub(super) fn get_mut(&mut self, term: Term) -> Option<&mut Rc<Object>> {
        Rc::make_mut(self.pages.get_mut(&page_of(term))?).get_mut(&term)
    }

    pub(super) fn insert(&mut self, term: Term, object: Rc<Object>) {
        let page = Rc::make_mut(self.pages.entry(page_of(term)).or_default());
        self.len += usize::from(page.insert(term, object).is_none());
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Term, &Rc<Object>)> {
        self.pages.values().flat_map(|page| entries(page))
    }

    /// The objects on the pages that are not shared with `other`.
    pub(super) fn apart_from(&self, other: &Self) -> Vec<(Term, Rc<Object>)> {
        let mut apart = Vec::new();
        for (number, page) in &self.pages {
            if other.pages.get(number).is_none_or(|theirs| !Rc::ptr_eq(page, theirs)) {
                apart.extend(entries(page).map(|(term, object)| (term, object.clone())));
            }
        }
        apart
    }
}

fn entries(page: &Page) -> impl Iterator<Item = (Term, &Rc<Object>)> {
    page.iter().map(|(&term, object)| (term, object))
}
