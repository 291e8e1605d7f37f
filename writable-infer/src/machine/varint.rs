//! Recognises a method that reads a varint by what it does, whatever its name or its code.

use std::rc::Rc;

use hashbrown::HashMap;
use writable_core::schema::Scalar;

use super::{Machine, Run, Stop, wire};
use crate::classfile::{Cast, Class, Dispatch, Kind, Member, Operator};
use crate::terms::Term;

/// What each method reads, with these constants as its other arguments.
pub(super) type Known = HashMap<(Rc<Member>, Vec<i64>), Option<Scalar>>;

/// Enough work for ten bytes. Another method may take the same bytes for the count of a long list.
const WALK_PATIENCE: u64 = 5_000;

impl Machine<'_> {
    /// Reads a varint in one step, if that is what the method would do.
    pub(super) fn read_varint(
        &mut self,
        class: &Class,
        index: usize,
        arguments: &[Term],
    ) -> Run<Option<Term>> {
        let member = &class.methods[index].member;
        let (candidates, kind): (&[_], _) = match member.result() {
            "I" => (&[Scalar::Leb32, Scalar::Zigzag32, Scalar::VInt], Kind::Int),
            "J" => (&[Scalar::ULeb32, Scalar::Leb64, Scalar::Zigzag64, Scalar::VLong], Kind::Long),
            _ => return Ok(None),
        };
        let Some(place) = arguments.iter().position(|&argument| self.is_stream(argument)) else {
            return Ok(None);
        };
        let others = arguments.iter().filter_map(|&argument| self.terms.value(argument));
        let key = (member.clone(), others.collect());
        if !self.varints.contains_key(&key) {
            self.varints.insert(key.clone(), None);
            let run = |machine: &mut Self, stream: Term| {
                let mut arguments = arguments.to_vec();
                arguments[place] = stream;
                machine.run_method(class, index, &arguments)
            };
            let mut candidates = candidates.iter().copied();
            let found =
                candidates.find(|&scalar| self.aside(|machine| machine.reads_all(scalar, run)));
            self.varints.insert(key.clone(), found);
        }
        let Some(scalar) = self.varints[&key] else { return Ok(None) };
        if scalar == Scalar::ULeb32 {
            let (bits, mask) =
                (self.read_number(arguments[place], Scalar::Leb32)?, u32::MAX.into());
            let (bits, mask) =
                (self.terms.cast(Kind::Int, Cast::To(kind), bits), self.terms.number(kind, mask));
            return Ok(Some(self.terms.binary(Operator::And, kind, bits, mask)));
        }
        let value = self.read_number(arguments[place], scalar)?;
        Ok(Some(self.terms.cast(wire::kind_and_size(scalar).0, Cast::To(kind), value)))
    }

    /// Whether the method takes an array and an offset, and gives the LEB128 varint there, or the
    /// offset past it.
    pub(crate) fn walks_leb128(&mut self, method: &Member) -> bool {
        let gives_value = match &*method.descriptor {
            "([BI)J" => true,
            "([BI)I" => false,
            _ => return false,
        };
        let trace = std::mem::take(&mut self.trace);
        let walks = (0..64).flat_map(|bit| [1 << bit, !(-1 << bit)]).all(|value| {
            let varint = wire::varint(Scalar::Leb64, value);
            let result = self.aside(|machine| {
                let bytes =
                    wire::constants(&mut machine.terms, &[&[0xff], &varint[..], &[0xff]].concat());
                let arguments = [machine.array_of(bytes), machine.terms.int(1)];
                machine.give_up_at = Some(machine.work() + WALK_PATIENCE);
                machine.invoke(Dispatch::Static, method, &arguments)
            });
            let wanted = if gives_value { value } else { 1 + varint.len() as i64 };
            result.is_ok_and(|result| self.terms.value(result) == Some(wanted))
        });
        self.trace = trace;
        walks
    }

    /// Tries each bit, each length and each of the code's own constants. It may reject a negative
    /// or a huge number, as a reader of lengths does, but never misread one.
    fn reads_all(&mut self, scalar: Scalar, run: impl Fn(&mut Self, Term) -> Run<Term>) -> bool {
        let reads = |machine: &mut Self, value: i64| {
            machine.world = Default::default();
            let bytes = wire::constants(&mut machine.terms, &wire::varint(scalar, value));
            let stream = machine.buffer(bytes);
            match run(machine, stream) {
                Ok(result) => {
                    machine.terms.value(result) == Some(value)
                        && machine.unread(stream) == Some(&[])
                }
                Err(Stop::Thrown) => !(0..1 << 14).contains(&value),
                Err(_) => false,
            }
        };
        let outer = std::mem::take(&mut self.trace.literals);
        // A long holds a varint of 32 bits only if the method rejects a longer one.
        let is_likely = reads(self, 300)
            && reads(self, 1)
            && (scalar != Scalar::ULeb32 || {
                let bytes = wire::constants(&mut self.terms, &wire::varint(Scalar::Leb64, 1 << 32));
                self.world = Default::default();
                let stream = self.buffer(bytes);
                matches!(run(self, stream), Err(Stop::Thrown))
            });
        let own = std::mem::replace(&mut self.trace.literals, outer);
        let [low, high] =
            if scalar == Scalar::ULeb32 { [0, u32::MAX.into()] } else { wire::range(scalar) };
        let near = (0..64).map(|bit| 1 << bit).chain(own).flat_map(|value: i64| [value, !value]);
        let values = near.flat_map(|value| [value.wrapping_sub(1), value, value.wrapping_add(1)]);
        is_likely
            && values.filter(|value| (low..=high).contains(value)).all(|value| reads(self, value))
    }
}
