//! writable-io
