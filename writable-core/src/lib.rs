//! writable-core
