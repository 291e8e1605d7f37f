//! Every way to decode a derived type gives the same value or the same error.

use std::sync::LazyLock;

use writable_core::dynamic::DynamicType;
use writable_core::{
    DataInput, Reader, Schema, SliceInput, Writable, from_slice, from_slice_into, hash_code, to_vec,
};

use super::keys::{Key, samples};
use super::{Seeds, assert_shown_alike};

pub static BY_SCHEMA: LazyLock<DynamicType> =
    LazyLock::new(|| DynamicType::new(&Schema::of::<Key>()));

pub fn check(bytes: &[u8]) -> bool {
    let (mut slice, mut skipped) = (SliceInput::new(bytes), SliceInput::new(bytes));
    let first = slice.read_value::<Key>();
    assert_shown_alike(&Reader::new(bytes).read_value::<Key>(), &first);
    if first.is_ok() {
        Key::skip_value(&mut skipped).unwrap();
        assert_eq!(skipped.position(), slice.position());
    }

    let whole = from_slice::<Key>(bytes);
    for mut reused in samples() {
        assert_shown_alike(&from_slice_into(bytes, &mut reused).map(|()| reused), &whole);
    }
    let Ok(key) = whole else { return false };

    let written = to_vec(&key).unwrap();
    assert_shown_alike(&from_slice::<Key>(&written).unwrap(), &key);
    let value = BY_SCHEMA.decode(bytes).unwrap();
    assert_eq!(BY_SCHEMA.hash_code(&value).unwrap(), hash_code(&key));
    assert_eq!(BY_SCHEMA.encode(&BY_SCHEMA.decode(&written).unwrap()).unwrap(), written);
    true
}

pub fn seeds() -> Seeds {
    samples().iter().map(|key| to_vec(key).unwrap()).collect()
}
