package oracle;

import static oracle.JsonLines.object;
import static oracle.Writables.input;
import static oracle.Writables.written;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileRecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Writes manifest.jsonl. Each line comes from reading a finished sample file with Hadoop. */
final class Manifest implements Closeable {
  private static final Set<String> WITH_SPLITS = Set.of("none.seq", "block-default.seq");
  private static final int MARKER_LENGTH = 16;

  private record Range(int start, int length) {}

  /** The count and the hash of a file's records. */
  private static final class Records {
    final MessageDigest hash = MessageDigest.getInstance("SHA-256");
    int count;

    Records() throws Exception {}

    void add(byte[] key, byte[] value) {
      for (byte[] part : List.of(key, value)) {
        hash.update(ByteBuffer.allocate(4).putInt(part.length).array());
        hash.update(part);
      }
      count++;
    }
  }

  private final File folder;
  private final JsonLines lines;

  Manifest(File folder) throws IOException {
    this.folder = folder;
    lines = new JsonLines(folder, "manifest.jsonl");
  }

  void addMapFile(String name, String note) throws Exception {
    add(name + "/data", note);
    add(name + "/index", "index of " + name);
  }

  void add(String name, String note) throws Exception {
    File file = new File(folder, name);
    Records records = readRaw(file);
    byte[] sha256 = records.hash.digest();
    if (!Arrays.equals(sha256, readObjects(file).hash.digest())) {
      throw new IllegalStateException(name + ": raw reads and object reads differ");
    }
    byte[] bytes = Files.readAllBytes(file.toPath());
    try (SequenceFile.Reader reader = Hadoop.reader(file)) {
      int headerLength = (int) reader.getPosition();
      List<Integer> syncs = syncOffsets(bytes, headerLength);
      List<Object> metadata = new ArrayList<>();
      reader.getMetadata().getMetadata().forEach((key, value) -> metadata.add(List.of(key, value)));
      CompressionCodec codec = reader.getCompressionCodec();
      Map<String, Object> row =
          object(
              "file", name,
              "version", (int) bytes[3],
              "key_class", reader.getKeyClassName(),
              "value_class", reader.getValueClassName(),
              "layout", reader.getCompressionType().name().toLowerCase(Locale.ROOT),
              "codec", codec == null ? null : codec.getClass().getName(),
              "records", records.count,
              "sha256", sha256,
              "length", bytes.length,
              "header_length", headerLength,
              "sync_offsets", syncs,
              "metadata", metadata,
              "note", note);
      if (WITH_SPLITS.contains(name)) {
        List<Object> splits = new ArrayList<>();
        for (Range range : ranges(bytes.length, headerLength, syncs.get(2))) {
          splits.add(readSplit(Hadoop.path(file), range));
        }
        row.put("splits", splits);
      }
      lines.addObject(row);
    }
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }

  private static Records readRaw(File file) throws Exception {
    Records records = new Records();
    try (SequenceFile.Reader reader = Hadoop.reader(file)) {
      DataOutputBuffer key = new DataOutputBuffer();
      SequenceFile.ValueBytes value = reader.createValueBytes();
      while (reader.nextRaw(key.reset(), value) >= 0) {
        records.add(Arrays.copyOf(key.getData(), key.getLength()), uncompressed(reader, value));
      }
    }
    return records;
  }

  private static byte[] uncompressed(SequenceFile.Reader reader, SequenceFile.ValueBytes value)
      throws IOException {
    if (reader.getCompressionType() != CompressionType.RECORD) {
      return written(value::writeUncompressedBytes);
    }
    // writeUncompressedBytes loses data with BZip2Codec, so each value gets a stream of its own.
    InputStream compressed = input(written(value::writeCompressedBytes));
    try (InputStream in = reader.getCompressionCodec().createInputStream(compressed)) {
      return in.readAllBytes();
    }
  }

  private static Records readObjects(File file) throws Exception {
    Records records = new Records();
    SerializationFactory factory = new SerializationFactory(Hadoop.smallBlocks());
    try (SequenceFile.Reader reader = Hadoop.reader(file)) {
      for (Object key; (key = reader.next((Object) null)) != null; ) {
        Object value = reader.getCurrentValue((Object) null);
        records.add(serialize(factory, key), serialize(factory, value));
      }
    }
    return records;
  }

  private static byte[] serialize(SerializationFactory factory, Object value) throws IOException {
    @SuppressWarnings("unchecked")
    Serializer<Object> serializer = factory.getSerializer((Class<Object>) value.getClass());
    return written(
        out -> {
          serializer.open(out);
          serializer.serialize(value);
        });
  }

  /** A sync entry is the int -1, then the marker with which the header ends. */
  private static List<Integer> syncOffsets(byte[] bytes, int headerLength) {
    int marker = headerLength - MARKER_LENGTH;
    return IntStream.rangeClosed(headerLength + 4, bytes.length - MARKER_LENGTH)
        .filter(at -> Arrays.equals(bytes, at, at + MARKER_LENGTH, bytes, marker, headerLength))
        .mapToObj(at -> at - 4)
        .toList();
  }

  /** Ranges round the header's end and round one sync entry, then two tilings of the file. */
  private static List<Range> ranges(int length, int header, int sync) {
    List<Range> ranges = new ArrayList<>();
    Collections.addAll(ranges, new Range(0, length), new Range(0, 1), new Range(1, 10));
    Collections.addAll(ranges, new Range(0, header), new Range(0, header + 1));
    for (int start = header - 1; start <= header + 1; start++) {
      ranges.add(new Range(start, length - start));
    }
    Collections.addAll(ranges, new Range(sync, 0), new Range(sync, 1), new Range(sync - 1, 1));
    Collections.addAll(ranges, new Range(sync + 1, 100), new Range(length - 10, 10));
    for (int cut : new int[] {sync - 1, sync, sync + 1, sync + 4, sync + 20}) {
      Collections.addAll(ranges, new Range(0, cut), new Range(cut, length - cut));
    }
    for (int size : new int[] {700, 4096}) {
      for (int start = 0; start < length; start += size) {
        ranges.add(new Range(start, Math.min(size, length - start)));
      }
    }
    return ranges;
  }

  /** How many records the record readers of both MapReduce APIs give to one range. */
  private static Object readSplit(Path path, Range range) throws Exception {
    Configuration conf = Hadoop.smallBlocks();
    int newApi = 0;
    try (var reader = new SequenceFileRecordReader<>()) {
      reader.initialize(
          new FileSplit(path, range.start, range.length, null),
          new TaskAttemptContextImpl(conf, new TaskAttemptID()));
      while (reader.nextKeyValue()) {
        newApi++;
      }
    }
    int oldApi = 0;
    var split =
        new org.apache.hadoop.mapred.FileSplit(path, range.start, range.length, new String[0]);
    try (var reader = new org.apache.hadoop.mapred.SequenceFileRecordReader<>(conf, split)) {
      while (reader.next(reader.createKey(), reader.createValue())) {
        oldApi++;
      }
    }
    return object(
        "start", range.start, "length", range.length, "records", newApi, "records_old_api", oldApi);
  }
}
