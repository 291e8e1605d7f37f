//! `InetAddress`, whose items are its bytes.

use std::net::Ipv6Addr;

use super::{Answer, Call};
use crate::machine::{Hint, Machine, wire};

pub(super) fn call(machine: &mut Machine<'_>, call: &Call<'_>) -> Answer {
    let (array, keeps_mapped) = match (call.name, call.arguments) {
        ("getByAddress", &[array]) => (array, false),
        ("getByAddress", &[_, array, _]) => (array, true),
        ("getAddress", &[this]) if let Some(bytes) = machine.items(this) => {
            return Ok(Some(machine.array_of(bytes.to_vec())));
        }
        _ => return Ok(None),
    };
    let input = machine.input_in(array);
    machine.hint(input, Hint::Address);
    let Some(mut bytes) = machine.items(array).and_then(|it| wire::known(&machine.terms, it))
    else {
        return Ok(None);
    };
    match <[u8; 16]>::try_from(&bytes[..]).map(Ipv6Addr::from) {
        Ok(address) if !keeps_mapped && address.to_ipv4_mapped().is_some() => {
            bytes = bytes.split_off(12)
        }
        Err(_) if keeps_mapped || bytes.len() != 4 => return Err(machine.throw()),
        _ => {}
    }
    let (address, bytes) =
        (machine.allocate(call.owner, &[]), wire::constants(&mut machine.terms, &bytes));
    machine.set_items(address, bytes);
    Ok(Some(address))
}
