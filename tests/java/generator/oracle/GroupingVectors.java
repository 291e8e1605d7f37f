package oracle;

import static oracle.JsonLines.object;

import example.StartEndDate;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** Writes grouping.jsonl: runs jobs in this process and records what each reduce call saw. */
public final class GroupingVectors {
  private static final long[][] KEYS = {
    {5, 3}, {-1, 2}, {5, 1}, {-1, 9}, {5, 2}, {7, 3}, {-1, 1}, {5, 2}, {7, 9}
  };

  private static final List<Object> CALLS = Collections.synchronizedList(new ArrayList<>());
  private static final Set<String> OVERLOADS = Collections.synchronizedSet(new TreeSet<>());

  /** The comparators of one job. Null is Hadoop's default. */
  private record Comparators(Class<? extends Spy> sort, Class<? extends Spy> group) {}

  /** A comparator that notes which of its overloads Hadoop calls. */
  public abstract static class Spy extends WritableComparator {
    private final ThreadLocal<Boolean> comparingBytes = ThreadLocal.withInitial(() -> false);

    Spy() {
      super(StartEndDate.class, true);
    }

    abstract int order(StartEndDate a, StartEndDate b);

    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      OVERLOADS.add("bytes");
      comparingBytes.set(true);
      try {
        return super.compare(a, aStart, aLength, b, bStart, bLength);
      } finally {
        comparingBytes.set(false);
      }
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable a, WritableComparable b) {
      if (!comparingBytes.get()) {
        OVERLOADS.add("objects");
      }
      return order((StartEndDate) a, (StartEndDate) b);
    }
  }

  public static class SameStart extends Spy {
    @Override
    int order(StartEndDate a, StartEndDate b) {
      return a.start.compareTo(b.start);
    }
  }

  public static class SameEnd extends Spy {
    @Override
    int order(StartEndDate a, StartEndDate b) {
      return a.end.compareTo(b.end);
    }
  }

  /** Not transitive, which shows which two keys Hadoop compares. */
  public static class EndWithinOne extends Spy {
    @Override
    int order(StartEndDate a, StartEndDate b) {
      return Math.abs(a.end.getTime() - b.end.getTime()) <= 1 ? 0 : 1;
    }
  }

  public static class NewReducer extends Reducer<StartEndDate, Text, NullWritable, NullWritable> {
    @Override
    protected void reduce(StartEndDate key, Iterable<Text> values, Context context) {
      noteCall(key, values.iterator());
    }
  }

  public static class OldReducer extends MapReduceBase
      implements org.apache.hadoop.mapred.Reducer<StartEndDate, Text, NullWritable, NullWritable> {
    @Override
    public void reduce(
        StartEndDate key,
        Iterator<Text> values,
        OutputCollector<NullWritable, NullWritable> output,
        Reporter reporter) {
      noteCall(key, values);
    }
  }

  private GroupingVectors() {}

  private static void noteCall(StartEndDate key, Iterator<Text> values) {
    String before = key.toString();
    List<Object> seen = new ArrayList<>();
    values.forEachRemaining(value -> seen.add(List.of(key.toString(), value.toString())));
    CALLS.add(object("key_before", before, "seen", seen, "key_after", key.toString()));
  }

  static void write(File folder, File scratch) throws Exception {
    File input = new File(scratch, "grouping.seq");
    List<Object> records = writeInput(input);
    List<Comparators> jobs =
        List.of(
            new Comparators(null, null),
            new Comparators(null, SameStart.class),
            new Comparators(null, SameEnd.class),
            new Comparators(null, EndWithinOne.class),
            new Comparators(SameEnd.class, null));
    try (JsonLines lines = new JsonLines(folder, "grouping.jsonl")) {
      for (String api : List.of("mapreduce", "mapred")) {
        for (Comparators comparators : jobs) {
          CALLS.clear();
          OVERLOADS.clear();
          JobConf conf = jobConf(scratch, comparators);
          if (api.equals("mapreduce")) {
            runNewApi(conf, Hadoop.path(input));
          } else {
            runOldApi(conf, Hadoop.path(input));
          }
          lines.add(
              "api", api,
              "sort", comparators.sort == null ? null : comparators.sort.getSimpleName(),
              "group", comparators.group == null ? null : comparators.group.getSimpleName(),
              "overloads", OVERLOADS,
              "input", records,
              "calls", CALLS);
        }
      }
    }
  }

  private static List<Object> writeInput(File file) throws IOException {
    List<Object> records = new ArrayList<>();
    try (SequenceFile.Writer writer =
        Hadoop.writer(Hadoop.conf(), file, StartEndDate.class, Text.class, Hadoop.uncompressed())) {
      for (int i = 0; i < KEYS.length; i++) {
        StartEndDate key = new StartEndDate(KEYS[i][0], KEYS[i][1]);
        writer.append(key, new Text("v" + i));
        records.add(List.of(key.toString(), "v" + i));
      }
    }
    return records;
  }

  private static JobConf jobConf(File scratch, Comparators comparators) {
    JobConf conf = new JobConf();
    conf.set("mapreduce.framework.name", "local");
    conf.set("hadoop.tmp.dir", scratch.getPath());
    conf.set("mapreduce.jobtracker.staging.root.dir", new File(scratch, "staging").getPath());
    conf.setInt("mapreduce.client.completion.pollinterval", 50);
    conf.setInt("mapreduce.task.io.sort.mb", 1);
    conf.setMapOutputKeyClass(StartEndDate.class);
    conf.setMapOutputValueClass(Text.class);
    if (comparators.sort != null) {
      conf.setOutputKeyComparatorClass(comparators.sort);
    }
    if (comparators.group != null) {
      conf.setOutputValueGroupingComparator(comparators.group);
    }
    return conf;
  }

  private static void runNewApi(JobConf conf, Path input) throws Exception {
    Job job = Job.getInstance(conf);
    job.setInputFormatClass(SequenceFileInputFormat.class);
    FileInputFormat.addInputPath(job, input);
    job.setReducerClass(NewReducer.class);
    job.setOutputFormatClass(NullOutputFormat.class);
    if (!job.waitForCompletion(false)) {
      throw new IllegalStateException("the job failed");
    }
  }

  private static void runOldApi(JobConf conf, Path input) throws IOException {
    conf.setInputFormat(org.apache.hadoop.mapred.SequenceFileInputFormat.class);
    org.apache.hadoop.mapred.FileInputFormat.addInputPath(conf, input);
    conf.setReducerClass(OldReducer.class);
    conf.setOutputFormat(org.apache.hadoop.mapred.lib.NullOutputFormat.class);
    JobClient.runJob(conf);
  }
}
