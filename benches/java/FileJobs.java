import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** Writing, reading and sorting the KV workload as {@code hadoop-LAYOUT.seq}. */
final class FileJobs {
  private final File dir;
  private final Configuration conf = new Configuration();
  private final FileSystem fs;
  private final List<Text> keys = new ArrayList<>();
  private final List<BytesWritable> values = new ArrayList<>();
  private long sum;

  FileJobs(File dir) throws IOException {
    this.dir = dir;
    conf.set("hadoop.tmp.dir", new File(dir, "tmp").getPath());
    // The sorter's spill folder can be set up only on the file system that has checksums.
    new LocalDirAllocator("io.seqfile.local.dir").getLocalPathForWrite("spill", conf);
    FileSystem.closeAll();
    // Hadoop's best settings: no checksum files, and a buffer 32 times the default.
    conf.setClass("fs.file.impl", RawLocalFileSystem.class, FileSystem.class);
    conf.setInt("io.file.buffer.size", 128 << 10);
    fs = FileSystem.get(conf);

    DataInputBuffer in = Workloads.open(dir, "KV.bin");
    while (in.available() > 0) {
      Text key = new Text();
      BytesWritable value = new BytesWritable();
      key.readFields(in);
      value.readFields(in);
      keys.add(key);
      values.add(value);
    }
  }

  Job create(String layout, String action) throws IOException {
    Path path = new Path(new File(dir, "hadoop-" + layout + ".seq").toURI());
    Path sorted = path.suffix(".sorted");
    if (!fs.exists(path)) write(path, layout);
    int tenth = (int) (fs.getFileStatus(path).getLen() / 10);
    int count = keys.size();
    return switch (action) {
      case "write" -> new Job(count, 1, () -> write(path, layout), () -> digest(path));
      case "read" -> new Job(count, 2, () -> read(path), () -> sum);
      case "sort" -> new Job(count, 1, () -> sort(path, sorted, 1 << 30), () -> digest(sorted));
      case "sort-tenth" -> new Job(count, 1, () -> sort(path, sorted, tenth), () -> digest(sorted));
      default -> throw new IllegalArgumentException(action);
    };
  }

  private void write(Path path, String layout) throws IOException {
    CompressionCodec codec = switch (layout) {
      case "none" -> null;
      case "zlib" -> ReflectionUtils.newInstance(DefaultCodec.class, conf);
      case "snappy" -> ReflectionUtils.newInstance(SnappyCodec.class, conf);
      default -> throw new IllegalArgumentException(layout);
    };
    CompressionType type = codec == null ? CompressionType.NONE : CompressionType.BLOCK;
    fs.delete(path, false);
    try (var writer = SequenceFile.createWriter(conf,
        SequenceFile.Writer.file(path),
        SequenceFile.Writer.keyClass(Text.class),
        SequenceFile.Writer.valueClass(BytesWritable.class),
        SequenceFile.Writer.compression(type, codec))) {
      for (int i = 0; i < keys.size(); i++) writer.append(keys.get(i), values.get(i));
    }
  }

  private void read(Path path) throws IOException {
    Text key = new Text();
    BytesWritable value = new BytesWritable();
    long total = 0;
    try (var reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(path))) {
      while (reader.next(key, value)) {
        total += key.getLength() + value.getBytes()[value.getLength() - 1];
      }
    }
    sum = total;
  }

  private void sort(Path from, Path to, int memory) throws IOException {
    fs.delete(to, false);
    var sorter = new SequenceFile.Sorter(fs, Text.class, BytesWritable.class, conf);
    sorter.setMemory(memory);
    sorter.sort(from, to);
  }

  /** Covers the keys' order and each key's value, but not the order of ties, which Hadoop loses. */
  private long digest(Path path) throws IOException {
    Text key = new Text();
    BytesWritable value = new BytesWritable();
    CRC32 order = new CRC32();
    long records = 0;
    try (var reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(path))) {
      while (reader.next(key, value)) {
        CRC32 record = new CRC32();
        order.update(key.getBytes(), 0, key.getLength());
        record.update(key.getBytes(), 0, key.getLength());
        record.update(value.getBytes(), 0, value.getLength());
        records += record.getValue();
      }
    }
    return records + order.getValue();
  }
}
