package writable.bridge;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;

/**
 * Leaves the reading of SequenceFiles to Rust, which so sees the very bytes, the stored schemas and
 * any damage. A split has one key, which stands for all of it and which only the bridge can use.
 */
public final class RawInputFormat extends SequenceFileInputFormat<Object, Object> {
  @Override
  protected List<FileStatus> listStatus(JobContext job) throws IOException {
    return new Listing(job).files();
  }

  @Override
  public RecordReader<Object, Object> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new Reader(false);
  }

  static final class Reader extends RecordReader<Object, Object> {
    private final boolean lines;
    private RawSplit split;
    private boolean given;

    Reader(boolean lines) {
      this.lines = lines;
    }

    @Override
    public void initialize(InputSplit inputSplit, TaskAttemptContext context) {
      split = new RawSplit((FileSplit) inputSplit, context.getConfiguration(), lines);
      given = false;
    }

    @Override
    public boolean nextKeyValue() {
      boolean first = !given;
      given = true;
      return first;
    }

    @Override
    public Object getCurrentKey() {
      return split;
    }

    @Override
    public Object getCurrentValue() {
      return NullWritable.get();
    }

    @Override
    public float getProgress() {
      return split.progress();
    }

    @Override
    public void close() {}
  }
}
