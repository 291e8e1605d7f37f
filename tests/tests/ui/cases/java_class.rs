use writable_core::Writable;

#[derive(Writable)]
#[writable(java_class = "com/example/Key")]
struct Slashes;

#[derive(Writable)]
#[writable(java_class = "com..Key")]
struct EmptyPart;

#[derive(Writable)]
#[writable(java_class = "1Key")]
struct Digit;

#[derive(Writable)]
#[writable(java_class = com.example.Key)]
struct Unquoted;

fn main() {}
