package oracle;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;

/** Writes codecs.jsonl: each codec's stream for several sequences of write calls. */
final class CodecVectors {
  private static final int SMALL_BUFFER = 256;

  private CodecVectors() {}

  static void write(File folder) throws IOException {
    try (JsonLines lines = new JsonLines(folder, "codecs.jsonl")) {
      for (String name : Hadoop.CODECS.keySet()) {
        addDefaultBuffer(lines, name);
        if (name.equals("snappy") || name.equals("lz4")) {
          addSmallBuffer(lines, name);
        }
      }
    }
  }

  private static void addDefaultBuffer(JsonLines lines, String name) throws IOException {
    CompressionCodec codec = Hadoop.codec(name, Hadoop.conf());
    for (int[] writes : new int[][] {{}, {1}, {100}}) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      feed(codec.createOutputStream(out), writes);
      lines.add("codec", Hadoop.CODECS.get(name), "writes", writes, "hex", out.toByteArray());
    }
  }

  private static void addSmallBuffer(JsonLines lines, String name) throws IOException {
    Configuration conf = Hadoop.conf();
    conf.setInt("io.compression.codec." + name + ".buffersize", SMALL_BUFFER);
    CompressionCodec codec = Hadoop.codec(name, conf);
    for (int[] writes : new int[][] {{600}, {150, 150, 150}, {4, 600, 4}}) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      // A pooled compressor would keep the default buffer size.
      feed(codec.createOutputStream(out, codec.createCompressor()), writes);
      lines.add(
          "codec", Hadoop.CODECS.get(name),
          "buffersize", SMALL_BUFFER,
          "writes", writes,
          "hex", out.toByteArray());
    }
  }

  /** Writes "abcdefgabc..." in pieces of the given sizes, and closes the stream. */
  private static void feed(OutputStream stream, int[] writes) throws IOException {
    try (stream) {
      int position = 0;
      for (int size : writes) {
        byte[] piece = new byte[size];
        for (int i = 0; i < size; i++) {
          piece[i] = (byte) ('a' + position++ % 7);
        }
        stream.write(piece);
      }
    }
  }
}
