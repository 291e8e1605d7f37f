//! writable-derive
