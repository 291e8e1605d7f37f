//! A `Configuration` on the wire, as Hadoop has written it since version 2.

use writable_core::schema::{Scalar, StringFormat};

use super::{Answer, Call, DONE, objects, utilities};
use crate::machine::Machine;

pub(super) fn call(machine: &mut Machine<'_>, call: &Call<'_>) -> Answer {
    let ("readFields", &[this, stream]) = (call.name, call.arguments) else {
        return objects::reflect(machine, call);
    };
    let count = machine.read_number(stream, Scalar::VInt)?;
    let properties = machine.read_array(stream, count, |machine| {
        let name = machine.read_string(stream, StringFormat::Text)?;
        let value = machine.read_string(stream, StringFormat::Text)?;
        let sources = utilities::read_gzip_strings(machine, stream)?;
        machine.notes.locals.extend([(name, "name".into()), (value, "value".into())]);
        Ok(machine.derived_from(&[name, value, sources]))
    })?;
    machine.store_in(this, &[properties]);
    DONE
}
