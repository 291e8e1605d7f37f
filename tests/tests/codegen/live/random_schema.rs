//! Seeded schemas, as text.

use fastrand::Rng;

pub const ORDERED: &[&str] = &[
    "null",
    "bool",
    "i8",
    "i16",
    "i32",
    "i64",
    "u8",
    "u16",
    "u32",
    "u64",
    "f32",
    "f64",
    "vint",
    "vlong",
    "millis",
    "text",
    "utf",
    "int_string",
    "legacy_utf8",
    "md5_hash",
    "bytes",
    "bytes<i8>",
    "bytes<u8>",
    "bytes<i16>",
    "bytes<u16>",
    "bytes<vint>",
    "java_lang<bool>",
    "java_lang<i8>",
    "java_lang<i16>",
    "java_lang<i32>",
    "java_lang<i64>",
    "java_lang<u8>",
    "java_lang<u16>",
    "java_lang<u32>",
    "java_lang<u64>",
    "java_lang<f32>",
    "java_lang<f64>",
    "java_lang<vint>",
    "java_lang<vlong>",
    "java_lang<text>",
    "java_lang<legacy_utf8>",
    "nullable<int_string, -1>",
    "nullable<bytes, -1>",
    "nullable<[int_string; 2], -1>",
    "nullable<nullable<i64>>",
    "[u8; 3]",
    "[i16; 0]",
    "()",
];

pub const UNORDERED: &[&str] = &[
    "map_writable",
    "sorted_map_writable",
    "object_writable",
    "enum_set",
    "primitive_array",
    "primitive_array<u16>",
    "primitive_array<u8>",
    "primitive_array<f64>",
    "gzip_bytes",
    "gzip_string",
    "nullable<gzip_string, -1>",
    "compressed<vlong>",
    "two_d_array<text>",
    "nullable<set<utf>, -1>",
    "nullable<map<i8, f32>, -1>",
    "enum_set<enum { Red, Green, Blue } tag = name java_class = colors.Color>",
];

const COUNTS: [&str; 6] = ["i8", "u8", "i16", "u16", "i32", "vint"];

/// A schema whose classes are in `package`.
pub fn text(package: &str, rng: &mut Rng) -> String {
    let is_ordered = rng.u8(..20) > 0;
    let mut maker = Maker { rng, package, enclosing: Vec::new(), definitions: 0 };
    maker.definition(is_ordered, 3)
}

struct Maker<'a> {
    rng: &'a mut Rng,
    package: &'a str,
    /// The definitions around the type at hand, and whether each has an order.
    enclosing: Vec<(String, bool)>,
    definitions: usize,
}

impl Maker<'_> {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *self.rng.choice(choices).unwrap()
    }

    fn ty(&mut self, is_ordered: bool, depth: usize) -> String {
        let count = self.pick(&COUNTS);
        let inner = |maker: &mut Self| maker.ty(is_ordered, depth - 1);
        match self.rng.u8(..if is_ordered { 20 } else { 28 }) {
            _ if depth == 0 => self.pick(ORDERED).into(),
            0 | 1 => format!("list<{}, {count}>", inner(self)),
            2 => format!("nullable<{}>", inner(self)),
            3 => format!("inverted_nullable<{}>", inner(self)),
            4 => format!("nullable<list<{}>, -1>", inner(self)),
            5 => format!("[{}; {}]", inner(self), self.rng.u8(1..3)),
            6 => format!("({}, {})", inner(self), inner(self)),
            7..=9 => self.definition(is_ordered, depth - 1),
            10 => self.recursion(is_ordered),
            20 | 21 => format!("set<{}, {count}>", self.ty(true, depth - 1)),
            22 | 23 => format!("map<{}, {}, {count}>", self.ty(true, depth - 1), inner(self)),
            24 => format!("two_d_array<{}>", inner(self)),
            25 => format!("compressed<{}>", inner(self)),
            // The last defines an enum, which a schema may do once.
            26.. => self.pick(&UNORDERED[..UNORDERED.len() - 1]).into(),
            _ => self.pick(ORDERED).into(),
        }
    }

    fn recursion(&mut self, is_ordered: bool) -> String {
        let fitting: Vec<_> =
            self.enclosing.iter().filter(|outer| outer.1 || !is_ordered).collect();
        let name = self.rng.choice(fitting).map_or("i8", |outer| &outer.0).to_owned();
        format!("{}<{name}>", self.pick(&["vlist", "nullable"]))
    }

    fn definition(&mut self, is_ordered: bool, depth: usize) -> String {
        let (name, is_root) = (format!("T{}", self.definitions), self.definitions == 0);
        self.definitions += 1;
        self.enclosing.push((name.clone(), is_ordered));
        let text = if self.rng.u8(..if is_root { 8 } else { 2 }) == 0 {
            format!("enum {name} {}", self.variants(is_ordered, depth))
        } else {
            format!("struct {name} {}", self.structure(is_ordered, depth, is_root))
        };
        self.enclosing.pop();
        match self.rng.u8(..3) {
            _ if is_root => format!("{text} java_class = {}.{name}", self.package),
            0 => format!("{text} java_class = {}.inner.{name}", self.package),
            1 => format!("{text} java_class = {}.Outer${name}", self.package),
            _ => text,
        }
    }

    fn variants(&mut self, is_ordered: bool, depth: usize) -> String {
        let tag = self.pick(&["byte", "int", "vint", "name"]);
        let mut numbers = match tag {
            "byte" => vec![-128, -1, 0, 1, 127, 200],
            _ => vec![i32::MIN, -113, -1, 0, 128, i32::MAX],
        };
        self.rng.shuffle(&mut numbers);
        let widest = self.rng.usize(..3);
        let mut variants = Vec::new();
        for (index, number) in numbers[..self.rng.usize(1..5)].iter().enumerate() {
            let fields: Vec<_> = (0..self.rng.usize(..=widest))
                .map(|_| match is_ordered && self.rng.u8(..4) == 0 {
                    true => self.ty(false, depth) + " ignore",
                    false => self.ty(is_ordered, depth),
                })
                .collect();
            variants.push(format!("V{index}({}) = {number}", fields.join(", ")));
        }
        let order = if is_ordered {
            format!(" order{}", self.hash(Some("name".into())))
        } else {
            String::new()
        };
        format!("{{ {} }} tag = {tag}{order}", variants.join(", "))
    }

    /// Perhaps a `hash(..)`, and perhaps with `own`, the setting of a struct or of an enum.
    fn hash(&mut self, own: Option<String>) -> String {
        let numbers = [0, 1, -7, 163, i32::MIN, i32::MAX];
        let seed = format!("seed = {}", self.pick(&numbers));
        let multiplier = format!("multiplier = {}", self.pick(&numbers));
        let mut settings: Vec<_> = [seed, multiplier].into_iter().chain(own).collect();
        settings.retain(|_| self.rng.u8(..3) == 0);
        if settings.is_empty() { String::new() } else { format!(" hash({})", settings.join(", ")) }
    }

    fn structure(&mut self, is_ordered: bool, depth: usize, is_root: bool) -> String {
        let is_versioned = self.rng.u8(..3) == 0;
        let (mut fields, mut keys, mut hashed) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..self.rng.usize(if is_root { 2..7 } else { 0..4 }) {
            let is_key = is_ordered && self.rng.u8(..4) > 0;
            let mut field = format!("f{index}: {}", self.ty(is_key, depth));
            if is_key {
                hashed.push(format!("f{index}"));
                keys.push(if self.rng.bool() {
                    format!("f{index}")
                } else {
                    format!("desc(f{index})")
                });
            } else {
                let bounds = ["", " since = 128", " until = 127", " since = 127 until = 128"];
                field += if is_versioned { self.pick(&bounds) } else { "" };
                field += if is_ordered { " ignore" } else { "" };
            }
            fields.push(field);
        }
        let mut text = format!("{{ {} }}", fields.join(", "));
        if is_versioned {
            let tag = self.pick(&["byte", "int", "vint"]);
            text += &format!(" version = 129 oldest = 126 version_as = {tag}");
        }
        if is_ordered {
            self.rng.shuffle(&mut keys);
            text += &format!(" order({})", keys.join(", "));
            for length in (1..=keys.len()).filter(|_| self.rng.bool()) {
                text += &format!(" group(BY_{length}({}))", keys[..length].join(", "));
            }
            self.rng.shuffle(&mut hashed);
            hashed.truncate(self.rng.usize(1..5));
            text +=
                &self.hash((!hashed.is_empty()).then(|| format!("fields({})", hashed.join(", "))));
        }
        text
    }
}
