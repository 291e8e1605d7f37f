//! Values whose type is known only at run time.
//!
//! A [`DynamicType`] checks, decodes, encodes, compares, hashes and prints by a
//! [`Schema`](crate::Schema) alone, with the same results as the derived code. It gives what it
//! decodes as a [`Value`], or part by part to a [`Visitor`].
//!
//! ```
//! use writable_core::dynamic::{DynamicType, Value};
//! use writable_core::{RawComparable, Schema, Writable};
//!
//! #[derive(Writable, RawComparable)]
//! struct Click {
//!     user: String,
//!     time: i64,
//! }
//!
//! let typed = Click { user: "ann".into(), time: 7 };
//! let bytes = writable_core::to_vec(&typed)?;
//!
//! let click = DynamicType::new(&Schema::of::<Click>());
//! let value = click.decode(&bytes)?;
//! assert_eq!(value.get("time"), Some(&Value::Int(7)));
//! assert_eq!(click.encode(&value)?, bytes);
//! assert_eq!(click.hash_code(&value)?, writable_core::hash_code(&typed));
//! assert_eq!(click.to_text(&value)?, "Click{user=ann, time=7}");
//! assert!(click.comparator()?.compare_bytes(&bytes, &bytes).is_eq());
//! # Ok::<(), writable_core::Error>(())
//! ```

mod classes;
mod diagnose;
mod dynamic_type;
mod encode;
#[cfg(feature = "json")]
mod json;
mod leaf;
mod links;
mod meaning;
mod notice;
mod order;
mod plain_leaf;
mod plan;
mod print;
mod read;
mod strings;
mod text;
mod value;
mod walk;

pub use dynamic_type::DynamicType;
#[cfg(feature = "json")]
pub use json::encode_json_record;
pub use notice::Notice;
pub use order::DynamicComparator;
#[doc(hidden)]
pub use plain_leaf::PlainLeaf;
pub use read::{Chars, Entries, Entry, Fields, Instance, Items, Leaf, Part, Visited, Visitor};
pub use text::PrintText;
pub use value::{Map, Object, Record, Value};
