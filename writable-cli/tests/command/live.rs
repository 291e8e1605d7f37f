//! Real Hadoop as the judge.

use std::ffi::OsStr;
use std::path::PathBuf;

use writable_tests::jvm::{self, Javac};

use crate::convert::CODECS;
use crate::support::*;

/// What `hadoop fs -text` prints.
fn fs_text(classes: &[PathBuf], paths: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    let conf = Scratch::new();
    conf.write("core-site.xml", "<configuration/>");
    let class_path = [&jvm::hadoop_jars(), classes, &[conf.path("")]].concat();
    jvm::stdout_of(jvm::java(&class_path, "org.apache.hadoop.fs.FsShell").arg("-text").args(paths))
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn text_is_what_hadoop_fs_text_prints() {
    let mut paths = Vec::new();
    for line in manifest() {
        let is_hadoops =
            |field: &str| line[field].as_str().is_none_or(|c| c.starts_with("org.apache"));
        if ["key_class", "value_class", "codec"].into_iter().all(is_hadoops) {
            paths.push(sample(line["file"].as_str().unwrap()));
        }
    }
    assert!(paths.len() > 50);
    let hadoops = fs_text(&[], &paths);
    let ours = Outcome::of(Scratch::new().command(&["cat"]).args(&paths).spawn().unwrap()).ok();
    assert!(ours.lines().count() > 10_000);
    assert_eq!(ours.lines().zip(hadoops.lines()).find(|(ours, hadoops)| ours != hadoops), None);
    assert_eq!(ours.len(), hadoops.len());
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn hadoop_reads_what_each_command_writes() {
    let (scratch, path) = (Scratch::new(), sample("start-end-date-sorted.seq"));
    for codec in CODECS {
        scratch.run(&["convert", &path, "-o", codec, "--codec", codec]).ok();
    }
    scratch.run(&["salvage", &path, "-o", "salvaged"]).ends(0, &[]);
    let schema = ["--key-schema", PERIOD];
    let unsorted = sample("start-end-date.seq");
    scratch.run(&[&["sort", &unsorted, "-o", "map", "--map-file"][..], &schema].concat()).ok();
    let json = scratch.run(&[&["cat", &path, "--format=json"][..], &schema].concat()).ok();
    let import = [&["import", "-", "-o", "imported", "--like", &path][..], &schema].concat();
    scratch.pipe(json, &import).ok();

    let expected = manifest_line("start-end-date-sorted.seq");
    let names = CODECS.iter().chain(&["salvaged", "map/data", "imported"]);
    for row in jvm::digest(names.map(|name| scratch.path(name))) {
        for field in ["key_class", "value_class", "sha256"] {
            assert_eq!(row[field], expected[field], "{row}");
        }
    }
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn hadoop_reads_a_file_with_the_classes_generated_from_it() {
    let scratch = Scratch::new();
    scratch.write_visits("visits");
    scratch.run(&["java", "visits", "-o", "src"]).ok();
    let classes = Javac::hadoop().release_8().folder(scratch.path("src")).compile();
    let hadoops = fs_text(&[classes.folder().to_owned()], [scratch.path("visits")]);
    assert_eq!(hadoops, scratch.run(&["cat", "visits"]).ok());
}
