//! Java's `DataInput` and `DataOutput`, over slices and streams.

mod input;
mod output;
mod reader;
mod slice;
mod vint;

pub use input::DataInput;
pub(crate) use input::Source;
pub use output::{DataOutput, Writer};
pub(crate) use output::{double_bits, float_bits};
pub use reader::Reader;
pub use slice::SliceInput;
