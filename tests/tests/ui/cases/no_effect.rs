use writable_core::Writable;

#[derive(Writable)]
struct UnusedDefault {
    #[writable(default = i32::default)]
    a: i32,
}

#[derive(Writable)]
struct SkippedWith {
    #[writable(skip, with = writable_core::wire::VInt, index = 0)]
    a: i32,
}

#[derive(Writable)]
#[writable(version = 2)]
struct SkippedSince {
    #[writable(skip, since = 1, until = 2)]
    a: i32,
}

fn main() {}
