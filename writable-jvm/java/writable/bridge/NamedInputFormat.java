package writable.bridge;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Reads each of a job's inputs with its own format. A split's first key says which input and which
 * file it is from, and only the bridge can use it.
 */
public final class NamedInputFormat extends InputFormat<Object, Object> {
  private static final String DEFAULT_FORMAT = "writable.input.format";

  /** Puts this format around the job's own. */
  static void wrap(Configuration conf) {
    String own = conf.getTrimmed(MRJobConfig.INPUT_FORMAT_CLASS_ATTR);
    if (!NamedInputFormat.class.getName().equals(own)) {
      conf.set(DEFAULT_FORMAT, own);
      conf.set(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, NamedInputFormat.class.getName());
    }
  }

  static String pathsSetting(String input) {
    return "writable.input." + input + ".paths";
  }

  @SuppressWarnings("unchecked")
  static InputFormat<Object, Object> formatOf(Configuration conf, String input) {
    Class<?> common = conf.getClass(DEFAULT_FORMAT, RawInputFormat.class);
    Class<?> format = conf.getClass("writable.input." + input + ".format", common);
    return (InputFormat<Object, Object>) ReflectionUtils.newInstance(format, conf);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException, InterruptedException {
    List<InputSplit> splits = new ArrayList<>();
    for (String input : job.getConfiguration().get(Program.INPUTS, "").split(",")) {
      JobConf conf = new JobConf(job.getConfiguration());
      conf.setCredentials(job.getCredentials());
      if (!input.isEmpty()) {
        String paths = conf.get(pathsSetting(input));
        if (paths == null) {
          throw new IOException("the input " + input + " has no path: add " + input + "=PATH");
        }
        conf.set(FileInputFormat.INPUT_DIR, paths);
      }
      JobContext own = new JobContextImpl(conf, job.getJobID());
      for (InputSplit split : formatOf(conf, input).getSplits(own)) {
        splits.add(new Split(input, split));
      }
    }
    return splits;
  }

  @Override
  public RecordReader<Object, Object> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new Reader();
  }

  /** Hadoop makes one by reflection, and gives it the configuration. */
  static final class Split extends InputSplit implements Writable, Configurable {
    String input;
    InputSplit inner;
    private Configuration conf;

    Split() {}

    Split(String input, InputSplit inner) {
      this.input = input;
      this.inner = inner;
    }

    @Override
    public long getLength() throws IOException, InterruptedException {
      return inner.getLength();
    }

    @Override
    public String[] getLocations() throws IOException, InterruptedException {
      return inner.getLocations();
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(input);
      out.writeUTF(inner.getClass().getName());
      ((Writable) inner).write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      input = in.readUTF();
      inner = (InputSplit) RecordType.named(conf, in.readUTF()).newInstance(conf);
      ((Writable) inner).readFields(in);
    }

    @Override
    public void setConf(Configuration conf) {
      this.conf = conf;
    }

    @Override
    public Configuration getConf() {
      return conf;
    }

    @Override
    public String toString() {
      return input.isEmpty() ? inner.toString() : input + "=" + inner;
    }
  }

  private static final class Reader extends RecordReader<Object, Object> {
    private RecordReader<Object, Object> inner;
    private Origin origin;
    private long keys;

    @Override
    public void initialize(InputSplit inputSplit, TaskAttemptContext context)
        throws IOException, InterruptedException {
      Split split = (Split) inputSplit;
      Configuration conf = context.getConfiguration();
      InputFormat<Object, Object> format = formatOf(conf, split.input);
      boolean lines = TextInputFormat.class.equals(format.getClass());
      origin = new Origin(split.input, split.inner, lines);
      inner =
          lines && RawSplit.isPlainText((FileSplit) split.inner, conf)
              ? new RawInputFormat.Reader(true)
              : format.createRecordReader(split.inner, context);
      inner.initialize(split.inner, context);
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      return keys++ == 0 || inner.nextKeyValue();
    }

    @Override
    public Object getCurrentKey() throws IOException, InterruptedException {
      return keys == 1 ? origin : inner.getCurrentKey();
    }

    @Override
    public Object getCurrentValue() throws IOException, InterruptedException {
      return keys == 1 ? NullWritable.get() : inner.getCurrentValue();
    }

    @Override
    public float getProgress() throws IOException, InterruptedException {
      return inner.getProgress();
    }

    @Override
    public void close() throws IOException {
      if (inner != null) {
        inner.close();
      }
    }
  }
}
