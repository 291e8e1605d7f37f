package writable.bridge;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The job that this jar was built for. */
public final class RustJob {
  private RustJob() {}

  /**
   * Creates the job with its functions, classes, grouping and partitioner set, and with
   * SequenceFiles in and out. Whatever {@code conf} already sets is kept. It has no paths yet.
   */
  public static Job create(Configuration conf) throws IOException {
    Job job = Job.getInstance(conf);
    Configuration settings = job.getConfiguration();
    Properties program = new Properties();
    try (InputStream in = resource("job.properties")) {
      program.load(new InputStreamReader(in, StandardCharsets.UTF_8));
    }
    for (String name : program.stringPropertyNames()) {
      settings.setIfUnset(name, program.getProperty(name));
    }
    String reducer = settings.get(MRJobConfig.REDUCE_CLASS_ATTR, "");
    if (reducer.isEmpty()) {
      job.setNumReduceTasks(0);
    } else if (job.getNumReduceTasks() < 1) {
      throw new IOException("the job has a reduce function, so it needs at least one reducer");
    }
    settings.setIfUnset(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, RawInputFormat.class.getName());
    settings.setIfUnset(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, SchemaOutputFormat.class.getName());
    job.setJarByClass(RustJob.class);
    return job;
  }

  /** The job for a driver's arguments, or null after saying what they should be. */
  static Job fromArguments(Configuration conf, String[] paths) throws IOException {
    if (paths.length < 2 || Arrays.stream(paths).anyMatch(path -> path.startsWith("-"))) {
      System.err.println("arguments: [-D NAME=VALUE]... INPUT... OUTPUT");
      return null;
    }
    Job job = create(conf);
    for (int i = 0; i < paths.length - 1; i++) {
      FileInputFormat.addInputPath(job, new Path(paths[i]));
    }
    FileOutputFormat.setOutputPath(job, new Path(paths[paths.length - 1]));
    return job;
  }

  static void printCounters(Map<String, Long> counters) {
    new TreeMap<>(counters).forEach((name, total) -> System.out.println(name + "\t" + total));
  }

  static InputStream resource(String name) throws IOException {
    InputStream in = RustJob.class.getResourceAsStream(name);
    if (in == null) {
      throw new FileNotFoundException("the job's jar lacks writable/bridge/" + name);
    }
    return in;
  }
}
