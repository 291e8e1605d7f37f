//! A file that Spark's `saveAsObjectFile` wrote.

use writable_io::SequenceFileReader;
use writable_jvm::serialization::Value;
use writable_tests::data;

use crate::support::JAVA;

#[test]
#[ignore = "needs WRITABLE_CORPUS"]
fn a_spark_object_file_gives_its_pairs() {
    let mut pairs = Vec::new();
    for record in SequenceFileReader::<(), Vec<u8>>::open(data::corpus("spark/output2")).unwrap() {
        let ((), batch) = record.unwrap();
        let graph = JAVA.read_stream(&batch).unwrap();
        assert_eq!(JAVA.write_stream(&graph).unwrap(), batch);
        for &pair in graph.items(graph.root().unwrap()).unwrap() {
            let [word, count] = ["_1", "_2"].map(|name| graph.field(pair, name).unwrap());
            let word = graph.string(word).unwrap().to_owned();
            pairs.push((word, graph.field(count, "value").unwrap()));
        }
    }
    assert_eq!(pairs, [("a", 1), ("b", 2), ("c", 3)].map(|(w, n)| (w.to_owned(), Value::Int(n))));
}
