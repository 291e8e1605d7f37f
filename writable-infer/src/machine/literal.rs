//! Reads that are followed only for a literal layout: they change no bytes, but a key's order or
//! hash may need them.

use writable_core::schema::{Scalar, Tag, Type};

use super::control::State;
use super::{Action, Event, Machine, Run, Slot, wire};
use crate::classfile::{Dispatch, Kind, Member, Name, Op};
use crate::terms::{Cond, Term};

/// A buffer over bytes that have just been read.
#[derive(Clone, Copy)]
pub(super) struct Window {
    input: Term,
    count: Term,
    /// When it is opened, and how many loops are running then.
    guard: Cond,
    loops: usize,
}

impl Machine<'_> {
    fn seeks_literal_layout(&self) -> bool {
        self.is_literal && self.seeks_layout()
    }

    /// Takes what `readFields` puts in these holders for a field of no bytes.
    pub(crate) fn read_nothing(&mut self, ty: Type, holders: &[Term]) -> Run<()> {
        // A call that may be given up has no stream, so what it makes is no field.
        if !self.seeks_layout() || self.is_inside("<init>") || self.give_up_at.is_some() {
            return Ok(());
        } else if !self.is_literal {
            self.hides_presence |= self.world.guard != Cond::TRUE;
        } else {
            let input = self.read_whole(Term::STREAM, ty)?;
            for &holder in holders {
                self.notes.put_in(holder, &[input]);
            }
        }
        Ok(())
    }

    /// A loop that has the stream at hand, and no rounds, reads an empty array.
    pub(super) fn skip_loop(&mut self, exit: &State) -> Run<()> {
        if !exit.frame.locals.contains(&Term::STREAM) {
            return Ok(());
        }
        self.world = exit.world.clone();
        let mut lists = exit.frame.locals.clone();
        lists.retain(|&it| self.items(it) == Some(&[]));
        self.read_nothing(Type::Array { item: Box::new(Scalar::I8.into()), length: 0 }, &lists)
    }

    /// If the method is given an int and the stream, how the class's `readFields` reads that int.
    pub(super) fn tag_taken(
        &mut self,
        class: &Name,
        method: &Member,
        arguments: &[Term],
    ) -> Option<Tag> {
        let [_, _, Term::STREAM] = *arguments else { return None };
        if !self.seeks_literal_layout() || !method.descriptor.starts_with("(I") {
            return None;
        }
        let class = self.classes.load(class).ok()?;
        let read_fields = class.method("readFields", "(Ljava/io/DataInput;)V")?;
        let code = class.code(&class.methods[read_fields]).ok()?;
        let calls = code.ops.iter().filter_map(|op| match op {
            Op::Invoke(_, called) => Some(&*called.name),
            _ => None,
        });
        match calls.collect::<Vec<_>>()[..] {
            [_, second] if second != &*method.name => None,
            ["readByte" | "readUnsignedByte", _] => Some(Tag::Byte),
            ["readShort", _] => Some(Tag::Short),
            ["readInt", _] => Some(Tag::Int),
            ["readVInt", _] => Some(Tag::VInt),
            _ => None,
        }
    }

    /// Calls such a method as if the object had read the number itself.
    pub(super) fn read_tagged(
        &mut self,
        [object, number]: [Term; 2],
        class: Name,
        method: &Member,
        tag: Tag,
    ) -> Run<Term> {
        let input = self.input(Scalar::I32.into(), Kind::Int, wire::range(Scalar::I32));
        self.notes.held_tags.insert(input, tag);
        self.emit_around(Action::Tagged { number }, |machine| {
            machine.read_object(object, class.clone(), method, |machine| {
                machine.emit(Action::Read(input));
                machine.dispatch(&class, method, &[object, input, Term::STREAM])
            })
        })
    }

    /// Makes a window of the buffer, if the first `count` bytes of the array are a whole input.
    pub(crate) fn open_window(&mut self, buffer: Term, array: Term, count: Term) -> bool {
        let input = self.get(array, Slot::Value);
        let opens =
            self.seeks_literal_layout() && self.notes.read_counts.get(&input) == Some(&count);
        if opens {
            self.forget_items(buffer);
            self.windows.insert(
                buffer,
                Window { input, count, guard: self.world.guard, loops: self.loops },
            );
        }
        opens
    }

    /// Whether the window's bytes are the last that were read. A value of no bytes is made without
    /// the buffer, so any that follow go into the window.
    fn ends_with_window(&mut self, window: Window) -> bool {
        let takes_bytes = |event: &Event| {
            let Action::Read(input) = event.action else { return true };
            self.notes.types.get(&input) != Some(&Scalar::Null.into())
        };
        let Some(last) = self.events.iter().rposition(takes_bytes) else { return false };
        if !matches!(self.events[last].action, Action::Bytes { input, .. } if input == window.input)
        {
            return false;
        }
        let nothing = self.events.split_off(last + 1);
        self.events[last].body.extend(nothing);
        true
    }

    /// If an argument is a window, it is the stream for this call, and what is read goes into the
    /// body of its bytes.
    pub(super) fn call_with_window(
        &mut self,
        how: Dispatch,
        method: &Member,
        arguments: &[Term],
    ) -> Run<Option<Term>> {
        if self.windows.is_empty() {
            return Ok(None);
        }
        let cases: Vec<_> =
            arguments.iter().flat_map(|&it| self.terms.cases(it, Cond::TRUE)).collect();
        let found = cases.into_iter().find_map(|(_, it)| Some((it, *self.windows.get(&it)?)));
        let Some((buffer, window)) = found else { return Ok(None) };
        if !self.ends_with_window(window)
            || window.loops != self.loops
            || !arguments.contains(&buffer)
            || self.reaches_stream(arguments)
        {
            return Err(self.lost());
        } else if &*method.name == "getPosition" {
            let position = self.terms.unknown("how many bytes have been read");
            let is_at_end = self.terms.equal(position, window.count);
            self.notes
                .has_rest
                .insert(window.input, self.terms.conds.and_not(window.guard, is_at_end));
            return Ok(Some(position));
        }
        let arguments: Vec<_> =
            arguments.iter().map(|&it| if it == buffer { Term::STREAM } else { it }).collect();
        let start = self.events.len();
        let result = self.invoke(how, method, &arguments);
        let content = self.events.split_off(start);
        self.events[start - 1].body.extend(content);
        result.map(Some)
    }
}
