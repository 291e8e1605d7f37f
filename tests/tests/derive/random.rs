//! Random values from small sets of edge cases, so that ties and shared prefixes are common.

use std::net::Ipv4Addr;
use std::time::{Duration, SystemTime};

use fastrand::Rng;
use writable_core::hadoop::Md5Hash;

pub trait Random {
    fn random(rng: &mut Rng) -> Self;
}

pub fn any<T: Random>(rng: &mut Rng) -> T {
    T::random(rng)
}

macro_rules! one_of {
    ($($type:ty => $choices:expr;)*) => {$(
        impl Random for $type {
            fn random(rng: &mut Rng) -> Self {
                rng.choice($choices).unwrap()
            }
        }
    )*};
}

one_of! {
    bool => [false, true];
    u8 => [0, 1, 2, 0x7f, 0x80, 0xff];
    i8 => [i8::MIN, -1, 0, i8::MAX];
    u16 => [0, 1, 0x8000, u16::MAX];
    i32 => [i32::MIN, -113, -112, -1, 0, 127, 128, i32::MAX];
    i64 => [i64::MIN, -257, -1, 0, 128, 1 << 32, i64::MAX];
    u64 => [0, 1 << 32, 1 << 63, u64::MAX];
    f32 => [f32::NEG_INFINITY, -1.5, -0.0, 0.0, 1e-45, f32::INFINITY, f32::NAN, -f32::NAN];
    f64 => [f64::NEG_INFINITY, -1.5, -0.0, 0.0, 5e-324, f64::INFINITY, f64::NAN, -f64::NAN];
    Md5Hash => [0, 1, 1 << 127].map(|digest| Md5Hash(u128::to_be_bytes(digest)));
    Ipv4Addr => [Ipv4Addr::UNSPECIFIED, Ipv4Addr::LOCALHOST, Ipv4Addr::BROADCAST];
}

impl Random for String {
    fn random(rng: &mut Rng) -> Self {
        let pieces = ["\0", "\u{1}", "a", "é", "\u{100}", "\u{ffff}", "\u{10000}", "http://www."];
        (0..rng.usize(..3)).map(|_| rng.choice(pieces).unwrap()).collect()
    }
}

impl Random for SystemTime {
    fn random(rng: &mut Rng) -> Self {
        SystemTime::UNIX_EPOCH - Duration::from_millis(2) + Duration::from_millis(rng.u64(..5))
    }
}

impl<T: Random> Random for Option<T> {
    fn random(rng: &mut Rng) -> Self {
        rng.bool().then(|| any(rng))
    }
}

impl<T: Random> Random for Vec<T> {
    fn random(rng: &mut Rng) -> Self {
        (0..rng.choice([0, 0, 1, 2]).unwrap()).map(|_| any(rng)).collect()
    }
}

impl<T: Random> Random for Box<T> {
    fn random(rng: &mut Rng) -> Self {
        Box::new(any(rng))
    }
}

impl<T: Random, const N: usize> Random for [T; N] {
    fn random(rng: &mut Rng) -> Self {
        std::array::from_fn(|_| any(rng))
    }
}

impl<A: Random, B: Random> Random for (A, B) {
    fn random(rng: &mut Rng) -> Self {
        (any(rng), any(rng))
    }
}
