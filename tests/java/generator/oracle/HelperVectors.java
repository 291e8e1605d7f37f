package oracle;

import static oracle.JsonLines.resultOrError;
import static oracle.Writables.encode;
import static oracle.Writables.input;
import static oracle.Writables.unhex;
import static oracle.Writables.written;

import example.StartEndDate;
import example.Types.Color;
import java.io.DataOutput;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DefaultStringifier;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.util.hash.MurmurHash;

/** Writes helpers.jsonl: DataOutput, WritableUtils, DefaultStringifier and MurmurHash. */
final class HelperVectors {
  private interface Operation<T> {
    void write(DataOutput out, T value) throws IOException;
  }

  private final JsonLines lines;

  private HelperVectors(JsonLines lines) {
    this.lines = lines;
  }

  static void write(File folder) throws IOException {
    try (JsonLines lines = new JsonLines(folder, "helpers.jsonl")) {
      HelperVectors vectors = new HelperVectors(lines);
      vectors.writingStrings();
      vectors.writingOtherValues();
      vectors.readingStrings();
      vectors.stringifier();
      vectors.murmurHash();
    }
  }

  @SuppressWarnings("deprecation")
  private void writingStrings() throws IOException {
    List<String> strings = new ArrayList<>(Edges.STRINGS.subList(0, 25));
    strings.addAll(Edges.LONE_SURROGATES);
    for (String text : strings) {
      addString("writeUTF", DataOutput::writeUTF, text);
      addString("writeChars", DataOutput::writeChars, text);
      addString("writeBytes", DataOutput::writeBytes, text);
      addString("Text.writeString", Text::writeString, text);
      addString("UTF8.writeString", org.apache.hadoop.io.UTF8::writeString, text);
      addString("WritableUtils.writeString", WritableUtils::writeString, text);
    }
  }

  private void addString(String name, Operation<String> operation, String text) throws IOException {
    lines.add(
        "op", name,
        "value", Edges.LONE_SURROGATES.contains(text) ? null : text,
        "utf16", utf16(text),
        "hex", written(out -> operation.write(out, text)));
  }

  private void writingOtherValues() throws IOException {
    addEach("WritableUtils.writeString", WritableUtils::writeString, new String[] {null});
    addEach("writeChar", DataOutput::writeChar, new Integer[] {0, 0x41, 0xe9, 0xd800, 0xffff});
    addEach("WritableUtils.writeEnum", WritableUtils::writeEnum, Color.values());
    addEach(
        "WritableUtils.writeStringArray",
        WritableUtils::writeStringArray,
        new String[][] {{}, {""}, {"a", null, "\u00e9"}});
    addEach(
        "WritableUtils.writeCompressedByteArray",
        WritableUtils::writeCompressedByteArray,
        new byte[][] {null, {}, {1, 2, 3}, new byte[100]});
    addEach(
        "WritableUtils.writeCompressedString",
        WritableUtils::writeCompressedString,
        new String[] {null, "h\u00e9"});
    addEach(
        "WritableUtils.writeCompressedStringArray",
        WritableUtils::writeCompressedStringArray,
        new String[][] {null, {}, {"a", null}});
  }

  private <T> void addEach(String name, Operation<T> operation, T[] values) throws IOException {
    for (T value : values) {
      lines.add("op", name, "value", value, "hex", written(out -> operation.write(out, value)));
    }
  }

  private void readingStrings() throws IOException {
    List<String> modifiedUtf8 =
        List.of(
            "000100", "0002c080", "0002c181", "0003e08181", "0003eda080", "0004f09f9880", "000180",
            "0001c3", "000261");
    for (String hex : modifiedUtf8) {
      Object read = resultOrError(() -> utf16(input(unhex(hex)).readUTF()));
      lines.add("op", "readUTF", "hex", hex, "utf16", read);
    }
    for (String hex : List.of("01ff", "02c080", "03eda080", "04f09f9880")) {
      Object read = resultOrError(() -> utf16(Text.readString(input(unhex(hex)))));
      lines.add("op", "Text.readString", "hex", hex, "utf16", read);
    }
  }

  private void stringifier() throws IOException {
    addStringified(Text.class, new Text(""));
    addStringified(Text.class, new Text("hello"));
    addStringified(IntWritable.class, new IntWritable(-1));
    addStringified(BytesWritable.class, new BytesWritable(unhex("fbff".repeat(40))));
    addStringified(StartEndDate.class, new StartEndDate(-1, 1));
  }

  private <T extends Writable> void addStringified(Class<T> type, T value) throws IOException {
    lines.add(
        "op", "DefaultStringifier",
        "type", type.getSimpleName(),
        "hex", encode(value),
        "string", new DefaultStringifier<>(Hadoop.conf(), type).toString(value));
  }

  private void murmurHash() throws IOException {
    Random random = new Random(2);
    for (int length = 0; length <= 12; length++) {
      for (int seed : new int[] {0, -1, random.nextInt()}) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        int hash = MurmurHash.getInstance().hash(bytes, seed);
        lines.add("op", "MurmurHash", "hex", bytes, "seed", seed, "hash", hash);
      }
    }
  }

  private static String utf16(String text) {
    return HexFormat.of().formatHex(codeUnits(text));
  }

  private static byte[] codeUnits(String text) {
    ByteBuffer bytes = ByteBuffer.allocate(2 * text.length());
    bytes.asCharBuffer().put(text);
    return bytes.array();
  }
}
