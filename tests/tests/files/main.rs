//! SequenceFiles and MapFiles.

mod appending;
mod codecs;
mod corpus;
mod damage;
#[cfg(unix)]
mod full_disk;
mod inputs;
mod live;
mod maps;
mod salvage;
mod samples;
mod schemas;
mod splits;
mod support;
mod typed;
mod writing;
