//! writable-jvm
