//! Runs the built `writable` command as its users do.

mod cat;
mod convert;
mod damage;
mod get;
mod import;
mod info;
mod java;
mod jdk;
mod live;
#[cfg(unix)]
mod manual;
mod round_trip;
#[cfg(unix)]
mod signals;
mod sort;
mod support;
#[cfg(unix)]
mod terminal;
mod usage;
