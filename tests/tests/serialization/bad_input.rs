//! Object streams that are cut, damaged, too large, or readable only by their own classes.

use writable_core::serialization::Serialization;
use writable_core::{Error, ErrorKind};
use writable_jvm::serialization::*;

use crate::support::*;

const HEADER: &[u8] = b"\xac\xed\0\x05";

fn refusal(parts: &[&[u8]]) -> Error {
    JAVA.read_stream(&[HEADER, &parts.concat()].concat()).unwrap_err()
}

/// A serializable class of no fields, up to its superclass.
fn descriptor(name: &str) -> Vec<u8> {
    [&[0x72, 0, name.len() as u8], name.as_bytes(), &[0; 8], b"\x02\0\0\x78"].concat()
}

#[test]
fn data_that_only_its_class_can_delimit_names_the_class() {
    let message = |name| JAVA.read_stream(&sample(name)).unwrap_err().to_string();
    for (name, class) in [
        ("refused: omits fields", "Graphs$OmitsFields"),
        ("refused: protocol 1", "Graphs$External"),
    ] {
        let message = message(name);
        assert!(message.contains(class) && message.contains("only its own code"), "{message}");
    }
    assert!(message("refused: half a pair").contains("half a surrogate pair"));
    let annotated = refusal(&[b"\x73\x72\0\x01A", &[0; 8], b"\x02\0\0\x70\x78\x70"]);
    assert!(annotated.to_string().contains("the class A has an annotation"));
}

#[test]
fn a_cut_at_any_byte_is_an_error_unless_it_is_between_contents() {
    for (name, bytes) in good_samples() {
        let whole = JAVA.read_stream(&bytes).unwrap();
        let mut clean_ends = 0;
        for cut in 0..bytes.len() {
            match JAVA.read_stream(&bytes[..cut]) {
                Ok(_) => clean_ends += 1,
                Err(error) => assert_eq!(error.kind(), ErrorKind::UnexpectedEnd, "{name}: {error}"),
            }
        }
        assert_eq!(clean_ends, whole.contents.len() + usize::from(name == "reset"), "{name}");
    }
}

#[test]
fn damage_gives_an_error_with_an_offset_or_a_graph_that_can_be_written() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut read, mut refused) = (0, 0);
    for (name, bytes) in good_samples() {
        for _ in 0..1500 {
            let mut bytes = bytes.clone();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..bytes.len());
                let choices = [bytes[at] ^ 1 << random.u8(..8), random.u8(0x70..0x7f), 0xff];
                bytes[at] = choices[random.usize(..3)];
            }
            match JAVA.read_stream(&bytes) {
                Ok(graph) => {
                    let written = JAVA.write_stream(&graph).unwrap();
                    assert_eq!(JAVA.read_stream(&written).unwrap(), graph, "{name}");
                    read += 1;
                }
                Err(error) => {
                    assert!(error.offset().is_some(), "{name}: {error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(read > 1000 && refused > 1000, "{read} and {refused}");
}

#[test]
fn a_false_length_is_refused() {
    let array = |name| [b"\x75", &descriptor(name)[..], b"\x70"].concat();
    let starts =
        [array("[B"), array("[J"), array("[LA;"), vec![0x7a], vec![0x7d], b"\x7c\0\0\0\0".into()];
    for start in &starts {
        let kind = |length: i32| refusal(&[start, &length.to_be_bytes(), &[0x70; 10]]).kind();
        assert_eq!(kind(i32::MAX), ErrorKind::LimitExceeded);
        assert_eq!(kind(1 << 29), ErrorKind::UnexpectedEnd);
        assert_eq!(kind(-1) == ErrorKind::InvalidData, start[0] != 0x7c);
    }
    assert!(refusal(&[b"\x7c", &[0xff; 8]]).to_string().contains("negative length -1"));

    let claim = [&array("[J")[..], &(1i32 << 29).to_be_bytes(), &[0; 10]].concat();
    let error = Serialization::<Graph>::deserialize_from(&JAVA, &mut &claim[..]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnexpectedEnd);
    let error = JAVA.max_length(8).read_stream(&sample("arrays")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
}

#[test]
fn an_error_names_its_place() {
    let mut ring = sample("ring");
    *ring.last_mut().unwrap() = 0x40;
    let error = JAVA.read_stream(&ring).unwrap_err();
    let place = "Graphs$Link.next.next";
    assert_eq!(
        error.to_string(),
        format!("{place}: unknown handle 0x7e0040 (at byte {})", ring.len())
    );

    let arrays = sample("arrays");
    assert_eq!(JAVA.read_stream(&arrays[..arrays.len() - 1]).unwrap_err().field_path(), "[8][1]");
    assert!(JAVA.read_stream(b"SEQ").unwrap_err().to_string().contains("not a Java object stream"));
    let own_superclass = refusal(&[b"\x73", &descriptor("A"), b"\x71\0\x7e\0\0"]);
    assert!(own_superclass.to_string().contains("unknown handle"));
    let escape = refusal(&[b"\x7e", &descriptor("\x1b[2J"), b"\x70"]);
    assert!(escape.to_string().contains(r"\u{1b}[2J is no enum"), "{escape}");
}

#[test]
fn nesting_a_million_deep_is_refused_and_takes_no_stack_if_allowed() {
    const DEPTH: usize = 1_000_000;
    let outermost = [HEADER, b"\x75", &descriptor("[LA;"), b"\x70\0\0\0\x01"].concat();
    let bytes = [outermost, b"\x75\x71\0\x7e\0\0\0\0\0\x01".repeat(DEPTH - 1), vec![0x70]].concat();
    let error = JAVA.read_stream(&bytes).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    assert!(error.field_path().starts_with("[0][0]") && error.to_string().len() < 200, "{error}");

    let unlimited = JAVA.max_depth(DEPTH as u32);
    let graph = unlimited.read_stream(&bytes).unwrap();
    assert!(unlimited.write_stream(&graph).unwrap() == bytes);
    assert_eq!(JAVA.write_stream(&graph).unwrap_err().kind(), ErrorKind::LimitExceeded);
}

#[test]
fn a_deep_graph_is_cloned_compared_shown_and_dropped() {
    let graph = ring(100_000);
    assert!(graph.clone() == graph);
    assert!(format!("{graph:?}").contains("Int(100000)"));
}

#[test]
fn reading_and_writing_stop_at_the_same_depth() {
    let (three, bytes) = (JAVA.max_depth(3), |length| JAVA.write_stream(&ring(length)).unwrap());
    assert!(three.write_stream(&ring(3)).is_ok() && three.read_stream(&bytes(3)).is_ok());
    let paths =
        [three.write_stream(&ring(4)).unwrap_err(), three.read_stream(&bytes(4)).unwrap_err()];
    assert_eq!(paths.map(|error| error.field_path()), ["Graphs$Link.next.next.next"; 2]);
}

#[test]
fn a_class_has_at_most_100_superclasses() {
    let stream =
        |count: usize| [HEADER, b"\x73", &descriptor("A").repeat(count + 1), b"\x70"].concat();
    assert!(JAVA.read_stream(&stream(100)).is_ok());
    let by_reference = [&stream(100)[..], &descriptor("B"), b"\x71\0\x7e\0\0"].concat();
    for bytes in [stream(101), stream(1_000_000), by_reference] {
        assert_eq!(JAVA.read_stream(&bytes).unwrap_err().kind(), ErrorKind::LimitExceeded);
    }
}
