//! Ten modules of ten structs of eight fields.

macro_rules! structs {
    ($($name:ident)*) => {$(
        #[cfg_attr(feature = "writable", derive(writable_core::Writable))]
        #[cfg_attr(feature = "comparable", derive(writable_core::RawComparable))]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "borsh", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
        pub struct $name {
            pub ts: i64,
            pub ip: i32,
            pub status: i16,
            pub cached: bool,
            pub user: String,
            pub referrer: Option<String>,
            pub tags: Vec<i32>,
            pub bytes: i64,
        }
    )*};
}

macro_rules! modules {
    ($($name:ident)*) => {$(
        pub mod $name {
            structs!(S0 S1 S2 S3 S4 S5 S6 S7 S8 S9);
        }
    )*};
}

modules!(m0 m1 m2 m3 m4 m5 m6 m7 m8 m9);
