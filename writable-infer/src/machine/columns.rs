//! Ints that one loop reads and a later one uses, as the lengths of a table's rows are.

use std::rc::Rc;

use super::control::State;
use super::{Action, Event, Machine, Object, Slot};
use crate::classfile::Kind;
use crate::terms::{Node, Term};

impl Machine<'_> {
    /// Marks what a loop fills with the one input that it reads, the first round's first.
    pub(super) fn note_column(&self, body: &[Event], again: &State, round: Term, exit: &mut State) {
        let [Event { action: Action::Read(input), .. }] = *body else { return };
        let heap = &again.world.heap;
        let is_input = |item: &Term| {
            let boxed = heap.get(*item).filter(|it| &*it.class == "java.lang.Integer");
            boxed.and_then(|it| it.slots.get(&Slot::Value)).unwrap_or(item) == &input
        };
        for (term, object) in heap.iter() {
            if object.slots.get(&Slot::LastIndex) == Some(&round)
                && object.slots.get(&Slot::LastItem).is_some_and(is_input)
                && let Some(filled) = exit.world.heap.get_mut(term)
            {
                Rc::make_mut(filled).slots.insert(Slot::Column, input);
            }
        }
    }

    /// An item of what was so marked.
    pub(super) fn echo(&mut self, of: Term, index: Term) -> Option<Term> {
        let object = self.object(of)?;
        let (input, is_array) =
            (*object.slots.get(&Slot::Column)?, &*object.class == Object::ARRAY);
        let Node::Input(_, Kind::Int, range) = *self.terms.node(input) else { return None };
        let echo = self.terms.fresh(|id| Node::Input(id, Kind::Int, range));
        self.notes.echoes.insert(echo, (input, index));
        Some(if is_array {
            echo
        } else {
            self.allocate("java.lang.Integer", &[(Slot::Value, echo)])
        })
    }
}
