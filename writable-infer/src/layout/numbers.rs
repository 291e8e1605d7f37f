//! Numbers that Java reads as one type, and keeps as another with the same bytes.

use hashbrown::HashMap;
use writable_core::schema::Scalar;

use super::Lowering;
use crate::classfile::{Cast, Kind, Operator};
use crate::machine::wire;
use crate::terms::{Node, Term};

impl Lowering<'_, '_> {
    /// `in.readByte() & 0xff` is a `u8`, unless Java keeps the byte itself too.
    pub(super) fn as_kept(&mut self, input: Term, raw: Scalar) -> Scalar {
        let (other, forms) = match raw {
            Scalar::Leb32 | Scalar::Leb64 => return self.varint_as_kept(input, raw),
            Scalar::I8 => (Scalar::U8, self.masked(input, 0xff)),
            Scalar::I16 => (Scalar::U16, self.masked(input, 0xffff)),
            Scalar::U8 => (Scalar::I8, vec![self.machine.terms.cast(Kind::Int, Cast::Byte, input)]),
            Scalar::U16 => {
                (Scalar::I16, vec![self.machine.terms.cast(Kind::Int, Cast::Short, input)])
            }
            Scalar::I32 | Scalar::I64 => return self.word_as_kept(input, raw),
            _ => return raw,
        };
        if self.keeps_only(input, &forms) { other } else { raw }
    }

    fn word_as_kept(&mut self, input: Term, raw: Scalar) -> Scalar {
        let kind = wire::kind_and_size(raw).0;
        let float = self.machine.terms.cast(kind, Cast::FromBits, input);
        if self.keeps_only(input, &[float]) {
            return if kind.is_wide() { Scalar::F64 } else { Scalar::F32 };
        } else if kind.is_wide() {
            return raw;
        }
        let unsigned = self.masked_long(input, u32::MAX.into());
        if self.keeps_only(input, &[unsigned]) { Scalar::U32 } else { raw }
    }

    /// The low bits of an int, as an int and as a long.
    fn masked(&mut self, input: Term, mask: i64) -> Vec<Term> {
        let int = self.machine.terms.mask(input, mask);
        let widened = self.machine.terms.cast(Kind::Int, Cast::To(Kind::Long), int);
        vec![int, widened, self.masked_long(input, mask)]
    }

    fn masked_long(&mut self, input: Term, mask: i64) -> Term {
        let terms = &mut self.machine.terms;
        let (long, mask) =
            (terms.cast(Kind::Int, Cast::To(Kind::Long), input), terms.number(Kind::Long, mask));
        terms.binary(Operator::And, Kind::Long, long, mask)
    }

    fn keeps_only(&self, input: Term, forms: &[Term]) -> bool {
        !self.stored.contains(&input) && forms.iter().any(|form| self.stored.contains(form))
    }

    /// A varint may be unzigzagged after the method that reads it.
    fn varint_as_kept(&mut self, input: Term, raw: Scalar) -> Scalar {
        let (notes, terms) = (&self.machine.notes, &mut self.machine.terms);
        let kept = notes
            .contents
            .values()
            .flatten()
            .filter(|&&term| !terms.node(term).operands().is_empty());
        let kept = kept.filter(|&&term| terms.sources(vec![term]).inputs.iter().eq([&input])).max();
        let Some(&kept) = kept else { return raw };
        let values = [1, 2, 301].map(|value| {
            let value = terms.number(wire::kind_and_size(raw).0, value);
            let result = terms.substitute(kept, &mut HashMap::from([(input, value)]));
            terms.node(result).clone()
        });
        let is = |kind, wanted: [i64; 3]| values == wanted.map(|value| Node::Number(kind, value));
        if is(Kind::Int, [-1, 1, -151]) {
            Scalar::Zigzag32
        } else if is(Kind::Long, [-1, 1, -151]) {
            Scalar::Zigzag64
        } else {
            raw
        }
    }
}
