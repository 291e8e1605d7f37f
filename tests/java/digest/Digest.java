import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.util.NativeCodeLoader;

/**
 * Usage: Digest FILE...
 *
 * <p>Prints one JSON line per SequenceFile, as Hadoop's own reader sees it: path, version,
 * key_class, value_class, layout (none, record or block), codec (null when uncompressed), records
 * and sha256. The hash covers, for each record in order: the key length as four big-endian bytes,
 * the serialized key, the value length as four big-endian bytes, the uncompressed serialized value.
 * For a MapFile, pass its data and index files.
 *
 * <p>A file that cannot be read to its end gets "error" and "records_before_error" in place of
 * records and sha256. Hadoop takes some cut-off files for complete ones, so a line without "error"
 * does not prove that a file is whole.
 */
public final class Digest {
  private static final String HADOOP_ZSTD = "org.apache.hadoop.io.compress.ZStandardCodec";
  private static final String JAVA_ZSTD = "io.airlift.compress.zstd.ZstdCodec";

  /**
   * The reader loads the key and value classes when it opens a file, although raw reads never use
   * them, so any missing class gets a stand-in. Hadoop's zstd codec needs its native library;
   * without that, a pure Java one decompresses and Hadoop still does the framing.
   */
  private static final class StandIns extends Configuration {
    boolean zstdReplaced;

    StandIns() {
      setStrings(
          "io.serializations",
          WritableSerialization.class.getName(),
          JavaSerialization.class.getName());
    }

    @Override
    public Class<?> getClassByName(String name) throws ClassNotFoundException {
      if (name.equals(HADOOP_ZSTD) && !NativeCodeLoader.isNativeCodeLoaded()) {
        zstdReplaced = true;
        return super.getClassByName(JAVA_ZSTD);
      }
      Class<?> found = getClassByNameOrNull(name);
      if (found != null) {
        return found;
      }
      if (name.endsWith("Codec")) {
        throw new ClassNotFoundException(name);
      }
      return BytesWritable.class;
    }
  }

  private Digest() {}

  public static void main(String[] args) {
    if (args.length == 0) {
      System.err.println("usage: Digest FILE...");
      System.exit(2);
    }
    for (String file : args) {
      System.out.println(json(describe(file)));
    }
  }

  private static Map<String, Object> describe(String file) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("path", file);
    long records = 0;
    try {
      row.put("version", version(file));
      StandIns conf = new StandIns();
      Path path = new Path(new File(file).toURI());
      try (SequenceFile.Reader reader =
          new SequenceFile.Reader(conf, SequenceFile.Reader.file(path))) {
        row.put("key_class", reader.getKeyClassName());
        row.put("value_class", reader.getValueClassName());
        row.put("layout", reader.getCompressionType().name().toLowerCase(Locale.ROOT));
        Object codec = reader.getCompressionCodec();
        if (conf.zstdReplaced) {
          row.put("codec", HADOOP_ZSTD);
          row.put("decompressed_by", JAVA_ZSTD);
        } else {
          row.put("codec", codec == null ? null : codec.getClass().getName());
        }

        MessageDigest hash = MessageDigest.getInstance("SHA-256");
        DataOutputBuffer key = new DataOutputBuffer();
        SequenceFile.ValueBytes raw = reader.createValueBytes();
        while (reader.nextRaw(key, raw) >= 0) {
          byte[] value = uncompressed(reader, raw);
          add(hash, key.getData(), key.getLength());
          add(hash, value, value.length);
          key.reset();
          records++;
        }
        row.put("records", records);
        row.put("sha256", HexFormat.of().formatHex(hash.digest()));
      }
    } catch (Exception | LinkageError | OutOfMemoryError e) {
      row.put("records_before_error", records);
      row.put("error", e.toString());
    }
    return row;
  }

  /**
   * For record-compressed files this opens one codec stream per value. The obvious call,
   * writeUncompressedBytes, is not safe there: with bzip2, Hadoop 3.4.2 yields no bytes at all for
   * the first value and raises no error.
   */
  private static byte[] uncompressed(SequenceFile.Reader reader, SequenceFile.ValueBytes raw)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    if (reader.getCompressionType() != SequenceFile.CompressionType.RECORD) {
      raw.writeUncompressedBytes(new DataOutputStream(bytes));
      return bytes.toByteArray();
    }
    raw.writeCompressedBytes(new DataOutputStream(bytes));
    try (InputStream in =
        reader.getCompressionCodec().createInputStream(
            new ByteArrayInputStream(bytes.toByteArray()))) {
      return in.readAllBytes();
    }
  }

  /** The reader does not expose the format version, which is the byte after the magic. */
  private static int version(String file) throws IOException {
    try (DataInputStream in = new DataInputStream(new FileInputStream(file))) {
      int head = in.readInt();
      if (head >>> 8 != ('S' << 16 | 'E' << 8 | 'Q')) {
        throw new IOException("not a SequenceFile");
      }
      return head & 0xff;
    }
  }

  private static void add(MessageDigest hash, byte[] bytes, int length) {
    hash.update(ByteBuffer.allocate(4).putInt(length).array());
    hash.update(bytes, 0, length);
  }

  private static String json(Map<String, Object> row) {
    StringJoiner line = new StringJoiner(", ", "{", "}");
    row.forEach(
        (name, value) ->
            line.add(quote(name) + ": " + (value instanceof String text ? quote(text) : value)));
    return line.toString();
  }

  private static String quote(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (c == '"' || c == '\\') {
        out.append('\\').append(c);
      } else if (c < 0x20 || c > 0x7e) {
        out.append('\\').append('u').append(String.format("%04x", (int) c));
      } else {
        out.append(c);
      }
    }
    return out.append('"').toString();
  }
}
