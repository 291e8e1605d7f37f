//! Types whose names, types and settings come through `macro_rules!`, with its hygiene and its
//! invisible groups.

use renamed::wire::{VInt, VList};
use renamed::{RawComparable, Writable, hash_code, to_vec};

macro_rules! key {
    (
        $visibility:vis $name:ident<$parameter:ident> = $class:literal, $version:expr, $runtime:path,
        $(#[$attribute:meta])* $group:ident, $field:ident: $type:ty as $encoding:ty
    ) => {
        #[derive(Writable, RawComparable)]
        #[writable(crate = $runtime, java_class = $class, version = $version)]
        #[comparable(order(desc($field), own), group($group($field)))]
        $(#[$attribute])*
        $visibility struct $name<$parameter> {
            own: bool,
            #[writable(with = $encoding)]
            $field: $type,
        }
    };
}

macro_rules! choice {
    ($name:ident as $tag:ident { $($variant:ident = $number:expr),* }) => {
        #[derive(Writable, RawComparable)]
        #[writable(crate = renamed, tag = $tag)]
        enum $name {
            $($variant = $number),*
        }
    };
}

key! {
    pub(crate) Key<T> = "a.Key", 3, ::renamed,
    #[comparable(hash(seed = 0))] BY_ITEMS, items: Vec<T> as VList<VInt>
}
choice!(Sign as byte { Minus = -1, Plus = 1 });

#[test]
fn settings_pass_through_macros() {
    let key = Key { own: true, items: vec![128] };
    assert_eq!(to_vec(&key).unwrap(), [3, 1, 1, 0x8f, 0x80]);
    assert_eq!(Key::BY_ITEMS.hash_code(&key), hash_code(&key.items));
    assert_eq!(to_vec(&[Sign::Minus, Sign::Plus]).unwrap(), [0xff, 1]);
}
