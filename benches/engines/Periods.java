import example.StartEndDate;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;

/**
 * The benchmark's input, and the check of its results.
 *
 * <p>Usage: {@code Periods write FILE RECORDS} or {@code Periods compare FOLDER FOLDER RECORDS}
 */
public final class Periods {
  private static final int REDUCERS = 3;
  private static final long DAY = 86_400_000;

  private Periods() {}

  public static void main(String[] args) throws IOException {
    if (args[0].equals("write")) {
      write(new File(args[1]), Integer.parseInt(args[2]));
    } else {
      compare(new File(args[1]), new File(args[2]), Integer.parseInt(args[3]));
    }
  }

  /** About 50 periods share a start date. Equal keys have equal values. */
  private static void write(File file, int records) throws IOException {
    Random random = new Random(1);
    int days = records / 50 + 1;
    StartEndDate key = new StartEndDate();
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            new Configuration(),
            SequenceFile.Writer.file(new Path(file.toURI())),
            SequenceFile.Writer.keyClass(StartEndDate.class),
            SequenceFile.Writer.valueClass(Text.class),
            SequenceFile.Writer.compression(CompressionType.NONE))) {
      for (int i = 0; i < records; i++) {
        long start = (random.nextInt(days) - days / 2) * DAY;
        long duration = random.nextLong(365 * DAY);
        byte[] bytes = ByteBuffer.allocate(16).putLong(start).putLong(start + duration).array();
        key.readFields(new DataInputStream(new ByteArrayInputStream(bytes)));
        writer.append(key, new Text("period of " + duration + " ms"));
      }
    }
  }

  private static void compare(File javaOutput, File rustOutput, int records) throws IOException {
    StartEndDate javaKey = new StartEndDate();
    StartEndDate rustKey = new StartEndDate();
    Text javaValue = new Text();
    Text rustValue = new Text();
    int same = 0;
    for (int part = 0; part < REDUCERS; part++) {
      try (SequenceFile.Reader java = open(javaOutput, part);
          SequenceFile.Reader rust = open(rustOutput, part)) {
        for (boolean more = true; more; same += more ? 1 : 0) {
          more = java.next(javaKey, javaValue);
          if (more != rust.next(rustKey, rustValue)
              || !javaKey.equals(rustKey)
              || !javaValue.equals(rustValue)) {
            throw new IllegalStateException("the outputs differ in part " + part);
          }
        }
      }
    }
    if (same != records) {
      throw new IllegalStateException("the outputs hold " + same + " records");
    }
  }

  private static SequenceFile.Reader open(File output, int part) throws IOException {
    Path path = new Path(new File(output, String.format("part-r-%05d", part)).toURI());
    return new SequenceFile.Reader(new Configuration(), SequenceFile.Reader.file(path));
  }
}
