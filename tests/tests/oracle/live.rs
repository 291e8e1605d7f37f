use writable_tests::data;
use writable_tests::jvm::{self, Javac};

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn digest_agrees_with_the_manifest_and_reports_an_unreadable_file() {
    let manifest = data::json_lines(&data::path("files/manifest.jsonl"));
    let files = manifest.iter().map(|row| row["file"].as_str().unwrap()).chain(["manifest.jsonl"]);
    let mut digests = jvm::digest(files.map(|file| data::path("files").join(file)));

    let unreadable = digests.pop().unwrap();
    assert_eq!(unreadable["error"], "java.io.IOException: not a SequenceFile");
    for (expected, found) in manifest.iter().zip(&digests) {
        for field in ["version", "layout", "records", "sha256"] {
            assert_eq!(found[field], expected[field], "{field} in {found}");
        }
    }
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn a_program_gets_its_arguments_and_input() {
    let source = r#"
        public class Echo {
          public static void main(String[] args) {
            String line = new java.util.Scanner(System.in).nextLine();
            System.out.print(args[0] + new org.apache.hadoop.io.Text(line) + "😀");
          }
        }"#;
    let classes = Javac::hadoop().release_8().source("Echo.java", source).compile();
    assert_eq!(classes.run("Echo", &["a"], "é\n".as_bytes()), "aé😀");
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
#[should_panic(expected = "[rawtypes]")]
fn a_lint_warning_fails_the_compilation() {
    Javac::spark().source("Raw.java", "class Raw { org.apache.spark.rdd.RDD rows; }").compile();
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn the_generator_gives_the_committed_vectors_and_manifest() {
    let fresh = tempfile::tempdir().unwrap();
    let classes = Javac::hadoop().folder(jvm::sources("generator")).compile();
    jvm::stdout_of(classes.command("oracle.Generate").arg(fresh.path()));

    let mut names = vec!["files/manifest.jsonl".to_owned()];
    for entry in std::fs::read_dir(fresh.path().join("vectors")).unwrap() {
        names.push(format!("vectors/{}", entry.unwrap().file_name().display()));
    }
    assert_eq!(names.len(), 12, "{names:?}");
    for name in names {
        let generated = data::json_lines(&fresh.path().join(&name));
        let committed = data::json_lines(&data::path(&name));
        for (generated, committed) in generated.iter().zip(&committed) {
            assert_eq!(generated, committed, "in {name}");
        }
        assert_eq!(generated.len(), committed.len(), "lines in {name}");
    }
}
