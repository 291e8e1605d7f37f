use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use writable_core::Readable;
use writable_io::SequenceFileReader;
use writable_tests::jvm::{self, Javac};

use super::cases::{self, Case};
use super::jars;
use crate::{SECONDARY_SORT, assert_has};

/// LocalJobRunner.
pub static HADOOP: LazyLock<Run> = LazyLock::new(hadoop);
/// Two executor processes on loopback.
pub static SPARK: LazyLock<Run> = LazyLock::new(spark);

pub fn both() -> [&'static Run; 2] {
    [&HADOOP, &SPARK]
}

/// The folder and the log of an engine that has run the cases.
pub struct Run {
    pub folder: PathBuf,
    log: String,
}

impl Run {
    fn new(folder: PathBuf, cases: &[Case], mut command: Command) -> Self {
        fs::write(folder.join("cases"), cases.iter().map(Case::line).collect::<String>()).unwrap();
        let log = File::create(folder.join("log")).unwrap();
        command.arg("cases").current_dir(&folder).stdout(log.try_clone().unwrap()).stderr(log);
        let status = command.env("RUST_BACKTRACE", "0").status().unwrap();
        let log = String::from_utf8_lossy(&fs::read(folder.join("log")).unwrap()).into_owned();
        assert!(status.success(), "{log}");
        Self { folder, log }
    }

    /// What was printed during a case that must have ended with `status`, and left no worker.
    #[track_caller]
    pub fn log(&self, case: &str, status: i32) -> &str {
        let (_, rest) = self.log.split_once(&format!("\n=== {case}\n")).expect(case);
        let log = rest.split("\n=== ").next().unwrap();
        assert_has(log, &format!("driver's status: {status}\n"));
        assert_eq!(self.folder.join(case).join("_SUCCESS").exists(), status == 0, "{case}");
        log
    }

    /// The records of each output file of a case that must have succeeded.
    pub fn parts<K, V>(&self, case: &str) -> Vec<Vec<(K, V)>>
    where
        K: for<'de> Readable<'de>,
        V: for<'de> Readable<'de>,
    {
        self.log(case, 0);
        read_parts(&self.folder.join(case))
    }
}

pub fn read_parts<K, V>(folder: &Path) -> Vec<Vec<(K, V)>>
where
    K: for<'de> Readable<'de>,
    V: for<'de> Readable<'de>,
{
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.file_name().unwrap().to_str().unwrap().starts_with("part-"));
    paths.sort();
    paths.iter().map(read).collect()
}

pub fn read<K, V>(file: impl AsRef<Path>) -> Vec<(K, V)>
where
    K: for<'de> Readable<'de>,
    V: for<'de> Readable<'de>,
{
    SequenceFileReader::open(file.as_ref()).unwrap().map(Result::unwrap).collect()
}

/// An empty folder that outlasts the tests, so that a failure can be looked into.
pub fn fresh_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("engines").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Settings that keep a local job quick and inside `folder`, and make its map tasks spill.
pub fn local_settings(folder: &Path) -> [String; 6] {
    [
        format!("hadoop.tmp.dir={}/tmp", folder.display()),
        format!("mapreduce.jobtracker.staging.root.dir={}/staging", folder.display()),
        "mapreduce.client.completion.pollinterval=20".into(),
        "mapreduce.client.progressmonitor.pollinterval=20".into(),
        "mapreduce.local.map.tasks.maximum=2".into(),
        "mapreduce.task.io.sort.mb=1".into(),
    ]
}

fn harness(javac: Javac, jar: &Path, classes: &[&str]) -> jvm::Classes {
    let sources = classes.iter().map(|class| jvm::sources(&format!("engines/{class}.java")));
    sources.fold(javac.class_path(jar), Javac::file).compile()
}

fn hadoop() -> Run {
    let folder = fresh_folder("hadoop");
    let jar = jars::for_hadoop(&mut Command::new(SECONDARY_SORT), &folder);
    let classes = harness(Javac::hadoop(), &jar, &["Cases", "HadoopCases", "JavaSort"]);

    let mut cases = cases::prepare(&folder);
    cases.extend([
        Case::sort("java"),
        Case::sort("java_reduce").set("mapreduce.job.reduce.class=JavaSort$Rank"),
        Case::fault("slow", "slow", &folder).set("mapreduce.job.map.class=HadoopCases$Patient"),
        Case::fault("killed", "hang", &folder).set("mapreduce.job.map.class=HadoopCases$Killed"),
    ]);
    let local = |case| local_settings(&folder).into_iter().fold(case, Case::set);
    let cases: Vec<Case> = cases.into_iter().map(local).collect();
    Run::new(folder, &cases, classes.command("HadoopCases"))
}

/// A `spark-submit` that stays on loopback and inside `folder`.
pub fn spark_submit(folder: &Path) -> Command {
    // Executors work in a folder below Spark's home.
    let home = folder.join("home");
    fs::create_dir(&home).unwrap();
    for name in ["bin", "jars"] {
        symlink(jvm::jars().with_file_name(name), home.join(name)).unwrap();
    }
    let mut submit = Command::new(home.join("bin/spark-submit"));
    submit.env("SPARK_HOME", &home).env("SPARK_LOCAL_IP", "127.0.0.1");
    submit.env("SPARK_LOCAL_DIRS", folder.join("tmp")).current_dir(folder);
    submit.arg("--driver-java-options").arg(jvm::QUICK_START.join(" "));
    for setting in ["ui.enabled=false", "driver.host=127.0.0.1", "driver.bindAddress=127.0.0.1"] {
        submit.arg("--conf").arg(format!("spark.{setting}"));
    }
    submit
}

fn spark() -> Run {
    let folder = fresh_folder("spark");
    let jar = jars::for_spark(&mut Command::new(SECONDARY_SORT), &folder);
    let classes = harness(Javac::spark(), &jar, &["Cases", "SparkCases"]);
    let mut pack = Command::new("jar");
    pack.arg("cf").arg(folder.join("cases.jar")).arg("-C").arg(classes.folder()).arg(".");
    jvm::stdout_of(&mut pack);

    let mut submit = spark_submit(&folder);
    submit.args(["--master", "local-cluster[2,1,1024]", "--class", "SparkCases"]);
    for setting in [
        "spark.master.rest.enabled=false",
        "spark.executor.memory=512m",
        "spark.task.maxFailures=1",
        "spark.shuffle.spill.numElementsForceSpillThreshold=5000",
        // The first job waits for both executors.
        "spark.cores.max=2",
        "spark.scheduler.minRegisteredResourcesRatio=1",
        "spark.scheduler.maxRegisteredResourcesWaitingTime=5min",
        &format!("spark.executor.extraJavaOptions={}", jvm::QUICK_START.join(" ")),
    ] {
        submit.args(["--conf", setting]);
    }
    submit.arg("--jars").arg(jar).arg("cases.jar");

    let mut cases = cases::prepare(&folder);
    cases.push(Case::fault("killed", "hang", &folder));
    Run::new(folder, &cases, submit)
}
