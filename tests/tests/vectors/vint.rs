use writable_core::{DataInput, DataOutput, ErrorKind, Reader, SliceInput, SliceOutput, Writer};
use writable_tests::data::unhex;

use crate::classes::{integer, lines};

#[test]
fn slices_and_streams_have_hadoops_bytes() {
    for line in lines("vint", 49, |_| true) {
        let (value, bytes) = (integer(&line["value"]), unhex(&line["hex"]));
        assert_eq!(line["size"], bytes.len());

        let (mut written, mut writer) = (Vec::new(), Writer::new(Vec::new()));
        written.put_vlong(value).unwrap();
        writer.put_vlong(value).unwrap();
        assert_eq!((&written, &writer.into_inner().unwrap()), (&bytes, &bytes), "{line}");

        for room in 0..12 {
            let mut buffer = vec![0xa5; room];
            let mut out = SliceOutput::new(&mut buffer);
            let end = out.put_vlong(value).map(|()| out.position());
            assert_eq!(
                end.ok().map(|end| &buffer[..end]),
                (room >= bytes.len()).then_some(&*bytes)
            );
        }

        // With eight bytes in reach, a slice is decoded in another way.
        for input in [bytes.clone(), [&bytes[..], &[0xa5; 8]].concat()] {
            let (mut slice, mut stream) = (SliceInput::new(&input), Reader::new(&input[..]));
            assert_eq!((slice.read_vlong().unwrap(), stream.read_vlong().unwrap()), (value, value));
            assert_eq!([slice.position(), stream.position()], [bytes.len() as u64; 2]);
        }

        let narrow = SliceInput::new(&bytes).read_vint().map(i64::from).map_err(|e| e.kind());
        assert_eq!(narrow, line["read_vint"].as_i64().ok_or(ErrorKind::InvalidData), "{line}");
    }
}
