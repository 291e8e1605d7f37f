package writable.bridge;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/**
 * Reads SequenceFiles for Rust without decoding them, so that Rust sees the very bytes and the
 * stored schemas. Each key is a whole record that only the bridge can use.
 */
public final class RawInputFormat extends SequenceFileInputFormat<Object, Object> {
  @Override
  public RecordReader<Object, Object> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new Reader();
  }

  private static final class Reader extends RecordReader<Object, Object> {
    private final DataOutputBuffer key = new DataOutputBuffer();
    private final ByteSink value = new ByteSink();
    private SequenceFile.Reader file;
    private SequenceFile.ValueBytes storedValue;
    private RawRecord record;
    private long start;
    private long end;
    private boolean more;

    @Override
    public void initialize(InputSplit inputSplit, TaskAttemptContext context) throws IOException {
      FileSplit split = (FileSplit) inputSplit;
      file = open(split, context);
      storedValue = file.createValueBytes();
      record =
          new RawRecord(
              new RecordType(file.getKeyClass(), metadata(RecordType.KEY_SCHEMA)),
              new RecordType(file.getValueClass(), metadata(RecordType.VALUE_SCHEMA)));
      if (split.getStart() > file.getPosition()) {
        file.sync(split.getStart());
      }
      start = file.getPosition();
      end = split.getStart() + split.getLength();
      more = start < end;
    }

    private static SequenceFile.Reader open(FileSplit split, TaskAttemptContext context)
        throws IOException {
      try {
        return new SequenceFile.Reader(
            context.getConfiguration(), SequenceFile.Reader.file(split.getPath()));
      } catch (IOException e) {
        // Hadoop has no type of exception for this.
        if (!String.valueOf(e.getMessage()).contains("not a SequenceFile")) {
          throw e;
        }
        throw new IOException(
            split.getPath()
                + " is not a SequenceFile. To read lines of text, add -D "
                + MRJobConfig.INPUT_FORMAT_CLASS_ATTR
                + "="
                + TextInputFormat.class.getName());
      }
    }

    private String metadata(String name) {
      return Objects.toString(file.getMetadata().get(new Text(name)), "");
    }

    /** A split ends at the first sync marker at or after its end, as in Hadoop's own reader. */
    @Override
    public boolean nextKeyValue() throws IOException {
      if (more) {
        long position = file.getPosition();
        more = file.nextRaw(key.reset(), storedValue) >= 0 && !(position >= end && file.syncSeen());
      }
      if (more) {
        readValue();
        record.set(key.getData(), key.getLength(), value.data(), value.length());
      }
      return more;
    }

    private void readValue() throws IOException {
      value.clear();
      if (file.isBlockCompressed() || !(file.getCompressionCodec() instanceof BZip2Codec)) {
        storedValue.writeUncompressedBytes(value);
        return;
      }
      // With bzip2, writeUncompressedBytes silently loses values.
      storedValue.writeCompressedBytes(value);
      InputStream stored = new ByteArrayInputStream(Arrays.copyOf(value.data(), value.length()));
      value.clear();
      try (InputStream plain = file.getCompressionCodec().createInputStream(stored)) {
        IOUtils.copyBytes(plain, value, 4096, false);
      }
    }

    @Override
    public Object getCurrentKey() {
      return record;
    }

    @Override
    public Object getCurrentValue() {
      return NullWritable.get();
    }

    @Override
    public float getProgress() throws IOException {
      return end <= start ? 1 : Math.min(1, (file.getPosition() - start) / (float) (end - start));
    }

    @Override
    public void close() throws IOException {
      if (file != null) {
        file.close();
      }
    }
  }
}
