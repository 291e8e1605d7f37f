package writable.bridge;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;

/** A whole split of a SequenceFile or of text, for Rust to read. It takes the place of a key. */
final class RawSplit implements Closeable {
  private static final int LARGEST_READ = 1 << 20;

  final Configuration conf;
  final Path path;
  final long start;
  final long end;
  final boolean lines;

  /** How far the reading has come. */
  volatile long position;

  private FSDataInputStream file;
  private byte[] buffer;

  RawSplit(FileSplit split, Configuration conf, boolean lines) {
    this.conf = conf;
    this.lines = lines;
    path = split.getPath();
    start = split.getStart();
    end = start + split.getLength();
  }

  /** Whether Rust would find the lines that TextInputFormat does. An older worker reads none. */
  static boolean isPlainText(FileSplit split, Configuration conf) {
    return conf.get(WorkerProcess.EXECUTABLE) == null
        && conf.get("textinputformat.record.delimiter") == null
        && conf.get(LineRecordReader.MAX_LINE_LENGTH) == null
        && new CompressionCodecFactory(conf).getCodec(split.getPath()) == null;
  }

  /**
   * The texts of its note. The worker opens a SequenceFile of this machine itself. Text comes
   * through Hadoop, which checks its checksums.
   */
  String[] describe() throws IOException {
    FileSystem store = path.getFileSystem(conf);
    String local =
        store instanceof LocalFileSystem && !lines
            ? ((LocalFileSystem) store).pathToFile(path).getAbsolutePath()
            : "";
    return new String[] {local, "" + start, "" + end, "" + store.getFileStatus(path).getLen()};
  }

  float progress() {
    return end <= start ? 1 : Math.max(0, Math.min(1, (position - start) / (float) (end - start)));
  }

  /** Replaces the content of {@code reply} with a blob of the file's bytes, empty at its end. */
  void read(long offset, int wanted, ByteSink reply) throws IOException {
    if (file == null) {
      file = path.getFileSystem(conf).open(path);
      buffer = new byte[LARGEST_READ];
    }
    if (file.getPos() != offset) {
      file.seek(offset);
    }
    int length = Math.max(0, Math.min(wanted, buffer.length));
    int filled = 0;
    for (int count; filled < length && (count = file.read(buffer, filled, length - filled)) >= 0; ) {
      filled += count;
    }
    reply.clear();
    reply.writeBlob(buffer, filled);
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
      file = null;
    }
  }
}
