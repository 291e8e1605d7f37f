//! Records as tables.

use std::fs;

use writable_core::dynamic::DynamicType;
use writable_core::{Schema, to_vec};
use writable_io::{Codec, Header, WriterBuilder};
use writable_records::{Export, ImportTable, Inputs, Options, Output, TableFormat};
use writable_tests::data;
use writable_tests::random::{self, Constructs};
use writable_tests::store::{INJECTED, MemoryStore};

use crate::support::*;

const TEXT: &str = "org.apache.hadoop.io.Text";

/// Writes a file whose keys are null, and whose values have this schema and these bytes.
pub(crate) fn write_values(scratch: &Scratch, name: &str, schema: &Schema, values: Vec<Vec<u8>>) {
    let class = schema.java_class().unwrap_or("example.Value");
    let header = Header::new("org.apache.hadoop.io.NullWritable", class);
    let records: Vec<_> = values.into_iter().map(|value| (Vec::new(), value)).collect();
    scratch.write_records(name, &header.with_value_schema(Some(schema)), &records);
}

pub(crate) fn write_json(scratch: &Scratch, name: &str, schema: &str, values: &[&str]) {
    let ty = DynamicType::new(&schema.parse().unwrap());
    let encode = |json: &&str| ty.encode(&ty.from_json(json).unwrap()).unwrap();
    write_values(scratch, name, ty.schema(), values.iter().map(encode).collect());
}

fn value_type(scratch: &Scratch, name: &str) -> String {
    let inputs = Inputs::find([scratch.path(name)], &Options::new()).unwrap();
    let batch = Export::new().batches(&inputs).unwrap().next().unwrap().unwrap();
    batch.column_by_name("value").unwrap().data_type().to_string()
}

/// Gives what export said.
fn assert_comes_back(scratch: &Scratch, name: &str, options: &[&str]) -> String {
    let export = scratch.run(&[&["export", name, "-o", "out.parquet", "-f"], options].concat());
    assert_eq!(export.status, Some(0), "{name}: {}", export.stderr);
    let import = scratch.run(&["import", "out.parquet", "-o", "back.seq", "-f"]);
    assert_eq!(import.status, Some(0), "{name}: {}", import.stderr);
    assert!(scratch.records("back.seq") == scratch.records(name), "{name}");
    export.stderr
}

#[test]
fn directories_become_columns() {
    let scratch = Scratch::new();
    let table = case("table");
    scratch.run(&["export", &table, "-o", "t.csv"]).ends(2, &["-r"]);
    let csv =
        scratch.run(&["export", "-r", &table, "-o", "-", "--format", "csv", "--file-column"]).ok();
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!((lines[0], lines.len()), ("key,value,dt,file", 5));
    assert!(lines[1].ends_with(&format!(",1,{table}/dt=1/000000_0")), "{csv}");
    assert!(lines[4].ends_with(&format!(",2,{table}/dt=2/000000_0")), "{csv}");
}

#[test]
fn json_and_csv_are_plain() {
    let scratch = Scratch::new();
    let schema = "struct V { id: i64, at: millis, tags: map_writable, note: nullable<text> }";
    let first = r#"{"id":"9007199254740993","at":1500,"tags":{"a":{"IntWritable":7}},"note":""}"#;
    write_json(&scratch, "in.seq", schema, &[first, r#"{"id":1,"at":0,"tags":{},"note":null}"#]);
    let json = scratch.run(&["export", "in.seq", "-o", "-", "--format", "json"]).ok();
    assert_eq!(
        json.lines().next().unwrap(),
        r#"{"key":null,"value":{"id":9007199254740993,"at":"1970-01-01T00:00:01.5Z","tags":{"a":7},"note":""}}"#
    );
    let csv = scratch.run(&["export", "in.seq", "-o", "-", "--format", "csv", "--flatten"]).ok();
    assert_eq!(
        csv,
        "key,value_id,value_at,value_tags,value_note\n\
         ,9007199254740993,1970-01-01T00:00:01.5Z,\"{\"\"a\"\":7}\",\"\"\n\
         ,1,1970-01-01T00:00:00Z,{},\n"
    );
}

#[test]
fn formulas_are_noted_or_escaped() {
    let scratch = Scratch::new();
    write_json(&scratch, "in.seq", "text", &[r#""=1+1""#, r#""-5""#, r#""@cmd""#]);
    let export = ["export", "in.seq", "-o", "-", "--format", "csv"];
    let kept = scratch.run(&export);
    assert_eq!(kept.stdout, b"key,value\n,=1+1\n,-5\n,@cmd\n");
    assert_eq!(kept.stderr.matches("--escape-formulas").count(), 1, "{}", kept.stderr);
    let escaped = scratch.run(&[&export[..], &["--escape-formulas"]].concat()).ok();
    assert_eq!(escaped, "key,value\n,'=1+1\n,-5\n,'@cmd\n");
}

#[test]
fn data_that_a_natural_type_would_change_is_kept_with_a_note() {
    let decimal = "decimal<text>";
    let tree = "struct T { children: list<T> }";
    for (schema, values, arrow_type, note) in [
        (decimal, &[r#""1.50""#, r#""-0.25""#][..], "Decimal128(38, 2)", ""),
        (decimal, &[r#""1.5""#, r#""100""#, r#""0.125""#], "Decimal128(38, 3)", ""),
        (decimal, &[r#""1.5""#, r#""2.50""#], "Utf8", "trailing zeros"),
        (decimal, &[r#""1E+3""#], "Utf8", "negative scale"),
        ("text", &[r#""a""#, r#"{"@hex":"ff"}"#], "Binary", "not valid Unicode"),
        ("text", &[r#"{"@hex":"c3"}"#, r#"{"@hex":"a9"}"#], "Binary", "not valid Unicode"),
        ("millis", &["1"], "Timestamp(ms, \"UTC\")", ""),
        ("millis", &[r#""9223372036854775807""#], "Int64", "out of range"),
        ("hive_timestamp", &[r#""9999-12-31T00:00:00Z""#], "Timestamp(µs, \"UTC\")", ""),
        ("hive_timestamp", &[r#""2001-01-01T00:00:00.000000001Z""#], "Timestamp(ns, \"UTC\")", ""),
        ("hive_timestamp", &[r#""9999-12-31T00:00:00.000000001Z""#], "Utf8", "JSON"),
        ("nullable<nullable<i8>>", &["null", "[null]", "[1]"], "Utf8", "two kinds of null"),
        ("map<i8, i8>", &["[[1,2],[1,3]]"], "List(", ""),
        (tree, &[r#"{"children":[{"children":[]}]}"#], "Struct(", "contains itself"),
    ] {
        let scratch = Scratch::new();
        write_json(&scratch, "in.seq", schema, values);
        let found = value_type(&scratch, "in.seq");
        assert!(found.starts_with(arrow_type), "{schema} {values:?}: {found}");
        let said = assert_comes_back(&scratch, "in.seq", &[]);
        assert!(said.contains(note) && said.is_empty() == note.is_empty(), "{schema}: {said}");
    }
}

#[test]
fn a_column_that_widens_late_is_written_again() {
    let scratch = Scratch::new();
    let mut records = vec![(to_vec("k").unwrap(), to_vec("v").unwrap()); 20_000];
    records.push((to_vec("k").unwrap(), vec![1, 0xff]));
    scratch.write_records("in.seq", &Header::new(TEXT, TEXT), &records);
    assert!(assert_comes_back(&scratch, "in.seq", &[]).contains("not valid Unicode"));
    assert_eq!(value_type(&scratch, "in.seq"), "Binary");

    let bytes = fs::read(scratch.path("in.seq")).unwrap();
    scratch.pipe(bytes, &["export", "-", "-o", "piped.parquet"]).ends(2, &["save it as a file"]);
    assert_eq!(scratch.names(), ["back.seq", "in.seq", "out.parquet"]);
}

#[test]
fn a_batch_ends_by_the_size_of_its_columns_too() {
    let scratch = Scratch::new();
    // Each value is four bytes, and 60,000 items.
    let values = vec![60_000i32.to_be_bytes().to_vec(); 200];
    write_values(&scratch, "in.seq", &"list<null>".parse().unwrap(), values);
    let inputs = Inputs::find([scratch.path("in.seq")], &Options::new()).unwrap();
    // DataFusion and Polars take a reader to other threads.
    let batches: Box<dyn Iterator<Item = _> + Send> =
        Box::new(Export::new().batches(&inputs).unwrap());
    assert_eq!(batches.map(|batch| batch.unwrap().num_rows()).collect::<Vec<_>>(), [144, 56]);
}

#[test]
fn a_class_inside_a_value_nests_no_deeper_than_arrow_reads() {
    let scratch = Scratch::new();
    let maps = |inner: &str| format!("{}{inner}{}", "map<i8, ".repeat(20), ">".repeat(20));
    let schema = maps(&format!("by_class<utf, struct Deep {{ a: {} }}>", maps("i8")));
    // Twenty maps of one entry, the class's name, and an empty map.
    let value = [&b"\0\0\0\x01\x07".repeat(20)[..], b"\0\x04Deep\0\0\0\0"].concat();
    write_values(&scratch, "in.seq", &schema.parse().unwrap(), vec![value]);
    assert!(assert_comes_back(&scratch, "in.seq", &[]).contains("too deep"));
}

#[test]
fn java_objects_get_a_column_of_json_beside_their_bytes() {
    let scratch = Scratch::new();
    let stream = |name| data::unhex(&crate::objects::stream(name)["hex"]);
    let values = [stream("hierarchy"), stream("list"), b"none".to_vec()];
    let records = values.map(|value| (Vec::new(), to_vec(&value).unwrap()));
    let header = Header::new("null", "org.apache.hadoop.io.BytesWritable");
    scratch.write_records("in.seq", &header, &records);

    let json = scratch.line("export in.seq -o - --format json --auto").ok();
    let lines: Vec<_> = json.lines().collect();
    assert!(lines[0].contains(r#""j":-9223372036854775808,"#), "{json}");
    assert!(lines[1].ends_with(r#"","value_objects":[1,"two"]}"#), "{json}");
    assert_eq!(lines[2], r#"{"key":null,"value":"6e6f6e65","value_objects":null}"#);
    assert_eq!(assert_comes_back(&scratch, "in.seq", &["--auto"]), "");
    scratch.line("import out.parquet -o quiet.seq").ok();

    let csv = scratch.line("export in.seq -o - --format csv").ends(0, &["Java objects", "--auto"]);
    assert!(csv.starts_with("key,value\n"), "{csv}");
}

#[test]
fn a_store_that_fails_is_not_taken_for_damaged_parquet() {
    let scratch = Scratch::new();
    scratch.write_numbers("in.seq", 0..3);
    scratch.line("export in.seq -o t.parquet").ok();
    let import = |failing_call| {
        let store = MemoryStore::default();
        store.put("t", fs::read(scratch.path("t.parquet")).unwrap());
        store.fail_call(failing_call);
        let options = Options::new().store(store.shared());
        let result = ImportTable::new(TableFormat::Parquet).run("t", &Output::new("out"), &options);
        (result, store.calls())
    };
    let calls = import(usize::MAX).1;
    let reads: Vec<_> = (0..calls.len()).filter(|&call| calls[call] == "read_at t").collect();
    assert!(reads.len() > 2, "{calls:?}");
    for call in reads {
        assert_eq!(import(call).0.unwrap_err().to_string(), format!("t: {INJECTED}"));
    }
}

#[test]
fn parquet_gives_back_the_same_records_and_header() {
    let scratch = Scratch::new();
    scratch.write_visits("visits.seq");
    for flatten in [&[][..], &["--flatten"]] {
        assert_comes_back(&scratch, "visits.seq", flatten);
        let [before, after] = ["visits.seq", "back.seq"].map(|name| scratch.header(name));
        assert!(before.metadata().eq(after.metadata()));
    }
    for name in
        ["none.seq", "null-null.seq", "header-only-block.seq", "java-serialization-none.seq"]
    {
        assert_comes_back(&scratch, &sample(name), &[]);
    }
    let periods = sample("start-end-date.seq");
    assert!(assert_comes_back(&scratch, &periods, &[]).contains("--key-schema"));
    assert_comes_back(&scratch, &periods, &["--key-schema", PERIOD, "--flatten"]);
    for name in ["hive-timestamps", "hbase-export", "sparse-vector", "map-foreign-class"] {
        assert_comes_back(&scratch, &case(&format!("{name}.seq")), &["--auto"]);
    }
    assert_comes_back(&scratch, &case("map-foreign-class.seq"), &[]);
}

#[test]
fn random_schemas_come_back_from_parquet() {
    let (scratch, options) = (Scratch::new(), Options::new());
    let output = |name| Output::new(scratch.path(name)).replace(true);
    for seed in random::seeds(150) {
        let schema = random::schema(seed, Constructs::All);
        // Other bytes may hold the same compressed content.
        let ty = DynamicType::new(&schema);
        let canonical = |bytes: Vec<u8>| ty.encode(&ty.decode(&bytes).unwrap()).unwrap();
        let samples = random::samples(&schema, 1 + seed as usize % 8);
        let values = samples.into_iter().map(|sample| canonical(sample.bytes)).collect();
        let name = format!("{seed}.seq");
        write_values(&scratch, &name, &schema, values);

        let inputs = Inputs::find([scratch.path(&name)], &options).unwrap();
        let export = Export::new().flatten(seed % 2 == 1);
        for format in
            [TableFormat::Arrow, TableFormat::Csv, TableFormat::JsonLines, TableFormat::Parquet]
        {
            let exported = export.run(&inputs, format, &output("table"));
            exported.unwrap_or_else(|error| panic!("seed {seed}, {format:?}: {error}\n{schema:#}"));
        }
        let imported = ImportTable::new(TableFormat::Parquet).run(
            scratch.path("table"),
            &output("back"),
            &options,
        );
        imported.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{schema:#}"));
        assert!(scratch.records("back") == scratch.records(&name), "seed {seed}\n{schema:#}");
    }
}

#[test]
fn hives_rows_are_split() {
    let scratch = Scratch::new();
    let rows = ["1\u{1}a,b\u{1}2.5\u{1}2020-01-31 10:00:00\u{1}x\u{2}\\N\u{1}k\u{3}7", "\\N\u{1}"];
    let records: Vec<_> = rows.iter().map(|row| (vec![0; 4], to_vec(*row).unwrap())).collect();
    scratch.write_records(
        "in.seq",
        &Header::new("org.apache.hadoop.io.BytesWritable", TEXT),
        &records,
    );
    let export = |columns| {
        scratch.run(&["export", "in.seq", "-o", "-", "--format", "json", "--hive-columns", columns])
    };
    let columns = "`id` INT COMMENT 'a, b', name varchar(9), price DECIMAL(9,2), at timestamp, \
                   tags array<string>, stock MAP<STRING, BIGINT>";
    assert_eq!(
        export(columns).ok(),
        r#"{"key":"","id":1,"name":"a,b","price":2.50,"at":"2020-01-31T10:00:00Z","tags":["x",null],"stock":{"k":7}}
{"key":"","id":null,"name":"","price":null,"at":null,"tags":null,"stock":null}
"#
    );
    export("id int, name int").ends(1, &["row.name", "\"a,b\" is not an integer", "in.seq"]);
    export("id int, name string").ends(1, &["6 fields, and 2 are named"]);
    export("id int, name strng").ends(2, &["one of Hive's types", "strng"]);
    export("key int, a string, b string, c string, d string, e string").ends(2, &["two columns"]);
}

#[test]
fn threads_change_neither_the_table_nor_an_error() {
    let scratch = Scratch::new();
    scratch.write_numbers("plain", 0..30_000);
    let mut records = scratch.records("plain");
    records[20_000].0.pop();
    let mut bad = WriterBuilder::new()
        .codec(Codec::LZ4)
        .block_size(9000)
        .create_raw(scratch.path("bad"), &scratch.header("plain"))
        .unwrap();
    records.iter().for_each(|(key, value)| bad.append_raw(key, value).unwrap());
    bad.finish().unwrap();
    scratch.line("convert plain -o a --layout block").ok();
    scratch.line("convert plain -o b --layout record --codec lz4").ok();
    let whole = fs::read(scratch.path("a")).unwrap();
    scratch.write("cut", &whole[..whole.len() - 9]);

    let export = |inputs: &str, threads: usize| {
        scratch.line(&format!("export {inputs} -fo t.parquet --file-column --threads {threads}"))
    };
    export("a plain b", 1).ok();
    let table = fs::read(scratch.path("t.parquet")).unwrap();
    for threads in [2, 8] {
        export("a plain b", threads).ok();
        assert!(fs::read(scratch.path("t.parquet")).unwrap() == table);
        for (inputs, words) in [("a bad", ["bad: ", "key"]), ("a cut b", ["cut: ", "cut short"])] {
            let outcome = export(inputs, threads);
            assert_eq!(outcome.stderr, export(inputs, 1).stderr);
            outcome.ends(1, &words);
        }
    }
}

#[test]
fn a_failure_leaves_nothing() {
    let scratch = Scratch::new();
    let whole = fs::read(sample("start-end-date.seq")).unwrap();
    scratch.write("cut.seq", &whole[..100_000]);
    scratch.run(&["export", "cut.seq", "-o", "out.parquet"]).ends(1, &["cut.seq", "cut short"]);
    scratch.run(&["export", "cut.seq", "-o", "out.xlsx"]).ends(2, &["--format"]);
    assert_eq!(scratch.names(), ["cut.seq"]);
}

mod corpus {
    use super::*;

    #[test]
    #[ignore = "needs the corpus"]
    fn every_file_comes_back_from_parquet() {
        let manifest = data::json_lines(&data::corpus("manifest.jsonl"));
        for line in &manifest {
            let path = data::corpus(line["path"].as_str().unwrap());
            assert_comes_back(&Scratch::new(), path.to_str().unwrap(), &["--auto"]);
        }
    }
}
