use writable_core::{RawComparable, Writable};

#[derive(Writable, RawComparable)]
struct Partial {
    #[writable(index = 0)]
    a: i32,
    b: i32,
}

#[derive(Writable)]
struct Repeated {
    #[writable(index = 0)]
    a: i32,
    #[writable(index = 0)]
    b: i32,
}

#[derive(Writable)]
struct Gap {
    #[writable(index = 0)]
    a: i32,
    #[writable(index = 2)]
    b: i32,
}

#[derive(Writable)]
struct Quoted {
    #[writable(index = 0)]
    a: i32,
    #[writable(index = "1")]
    b: i32,
}

fn main() {
    let _ = writable_core::to_vec(&Partial { a: 0, b: 0 });
}
