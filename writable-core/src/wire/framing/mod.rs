//! What Hadoop's containers put around their contents. The typed and the dynamic values share it.

pub(crate) mod class_table;
pub(crate) mod deflate;
pub(crate) mod enum_set;
pub(crate) mod names;
pub(crate) mod object;
pub(crate) mod rows;
