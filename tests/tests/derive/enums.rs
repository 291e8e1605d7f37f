use writable_core::wire::VLong;
use writable_core::{ErrorKind, RawComparable, Writable, hash_code};

use crate::support::{assert_wire, bytes, read_error};

#[derive(Debug, Writable, RawComparable)]
#[writable(tag = byte)]
enum Shape {
    Empty,
    Circle(#[writable(with = VLong)] i64),
    #[writable(tag = 200)]
    Box {
        #[writable(index = 1)]
        height: i8,
        #[writable(index = 0)]
        label: String,
        #[writable(skip)]
        area: u64,
    },
    Next,
    #[writable(tag = -2)]
    Negative,
}

#[test]
fn a_byte_tag_leads_the_variants_fields() {
    assert_wire(Shape::Empty, "00");
    assert_wire(Shape::Circle(256), "01 8e0100");
    assert_wire(Shape::Box { height: 2, label: "a".into(), area: 0 }, "c8 0161 02");
    assert_wire(Shape::Next, "c9");
    assert_wire(Shape::Negative, "fe");
}

#[test]
fn variants_sort_and_hash_by_their_numbers() {
    assert!(
        [Shape::Negative, Shape::Empty, Shape::Circle(-1), Shape::Circle(0), Shape::Next]
            .is_sorted_by(|a, b| a < b)
    );
    assert_eq!(hash_code(&Shape::Circle(5)), 31 + 5);
    assert_eq!(hash_code(&Shape::Negative), -2);
}

#[test]
fn a_discriminant_is_the_default_tag() {
    #[derive(Debug, Writable)]
    #[writable(tag = int)]
    enum Wide {
        Low = -1,
        Zero,
        High = 0x1_0000,
        #[writable(tag = 7)]
        Computed = 1 << 20,
    }

    #[derive(Debug, Writable)]
    #[writable(tag = vint)]
    enum Single {
        Only = 300,
    }

    assert_wire(Wide::Low, "ffffffff");
    assert_wire(Wide::Zero, "00000000");
    assert_wire(Wide::High, "00010000");
    assert_wire(Wide::Computed, "00000007");
    assert_wire(Single::Only, "8e012c");
    assert_eq!(read_error::<Single>(&[1]).to_string(), "Single: unknown tag 1 (at byte 0)");
}

#[test]
fn a_name_tag_still_sorts_in_the_order_of_declaration_as_java_enums_do() {
    #[derive(Debug, Writable, RawComparable)]
    #[writable(tag = name)]
    enum Level {
        #[writable(rename = "Z")]
        Low,
        A(bool),
    }

    assert_wire(Level::Low, "015a");
    assert_wire(Level::A(true), "0141 01");
    assert!(Level::Low < Level::A(false));
    let error = read_error::<Level>(b"\x03Low");
    assert_eq!(
        error.to_string(),
        r#"Level: unknown variant "Low": expected one of "Z", "A" (at byte 0)"#
    );
}

#[test]
fn an_unknown_name_lists_only_the_first_of_many_variants() {
    #[derive(Debug, Writable)]
    #[writable(tag = name)]
    enum Letter {
        A,
        B,
        C,
        D,
        E,
        F,
        G,
        H,
        I,
        J,
    }

    assert_eq!(
        read_error::<Letter>(b"\x01a").to_string(),
        r#"Letter: unknown variant "a": expected one of "A", "B", "C", "D", "E", "F", "G", "H" and 2 more (at byte 0)"#
    );
}

#[test]
fn errors_name_the_variant() {
    assert_eq!(read_error::<Shape>(&bytes("c8 0161")).field_path(), "Shape.Box.height");
    assert_eq!(read_error::<Shape>(&[2]).kind(), ErrorKind::InvalidData);
}
