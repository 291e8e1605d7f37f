package oracle;

import static oracle.Edges.MAX;
import static oracle.Edges.MIN;
import static oracle.JsonLines.object;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Date;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;

/** Writes jdk.jsonl, string_order.jsonl and java_serialization.jsonl. */
final class JdkVectors {
  private final JsonLines lines;

  private JdkVectors(JsonLines lines) {
    this.lines = lines;
  }

  static void write(File folder) throws IOException {
    try (JsonLines hashes = new JsonLines(folder, "jdk.jsonl");
        JsonLines order = new JsonLines(folder, "string_order.jsonl");
        JsonLines streams = new JsonLines(folder, "java_serialization.jsonl")) {
      new JdkVectors(hashes).scalarHashes();
      new JdkVectors(hashes).collectionHashes();
      new JdkVectors(order).stringOrder();
      new JdkVectors(streams).objectStreams();
    }
  }

  private void addHash(String type, Object value, int hash) throws IOException {
    lines.add("type", type, "value", value, "hash", hash);
  }

  private void scalarHashes() throws IOException {
    long[] longs = {
      MIN, -2208988800000L, -(1L << 32), -1, 0, 1, 1L << 31, 1L << 32, 1700000000000L, MAX
    };
    for (long number : longs) {
      addHash("Long", number, Long.hashCode(number));
      addHash("Date", number, new Date(number).hashCode());
    }
    HexFormat hex = HexFormat.of();
    for (long bits : Edges.DOUBLE_BITS) {
      addHash("Double", hex.toHexDigits(bits), Double.hashCode(Double.longBitsToDouble(bits)));
    }
    for (int bits : Edges.FLOAT_BITS) {
      addHash("Float", hex.toHexDigits(bits), Float.hashCode(Float.intBitsToFloat(bits)));
    }
    addHash("Boolean", false, Boolean.hashCode(false));
    addHash("Boolean", true, Boolean.hashCode(true));
    addHash("Byte", -1, Byte.hashCode((byte) -1));
    addHash("Short", -1, Short.hashCode((short) -1));
    addHash("Integer", -1, Integer.hashCode(-1));
    addHash("Character", 65535, Character.hashCode('\uffff'));
    for (String text : Edges.STRINGS) {
      int partition = new HashPartitioner<>().getPartition(text, null, 7);
      lines.add("type", "String", "value", text, "hash", text.hashCode(), "partition7", partition);
    }
  }

  private void collectionHashes() throws IOException {
    for (byte[] bytes : new byte[][] {null, {}, {0}, {-1, 127, -128}}) {
      addHash("Arrays.hashCode(byte[])", bytes, Arrays.hashCode(bytes));
    }
    for (long[] array : new long[][] {{}, {-1, 1L << 32, MIN}}) {
      List<Long> list = Arrays.stream(array).boxed().toList();
      addHash("Arrays.hashCode(long[])", list, Arrays.hashCode(array));
      addHash("List<Long>", list, list.hashCode());
      addHash("Set<Long>", list, new HashSet<>(list).hashCode());
    }
    List<String> strings = Arrays.asList("a", null, "b");
    addHash("List<String>", strings, strings.hashCode());
    addHash("Map<String,Integer>", object("a", 1, "b", 2), Map.of("a", 1, "b", 2).hashCode());
    addHash("Optional<String>", null, Optional.empty().hashCode());
    addHash("Optional<String>", "a", Optional.of("a").hashCode());
    addHash("Objects.hash()", List.of(), Objects.hash());
    Object[] mixed = {1, "a", -5L, true, null};
    addHash("Objects.hash(Integer,String,Long,Boolean,null)", mixed, Objects.hash(mixed));
    addHash(
        "Objects.hash(Date,Date)",
        List.of(-86400000L, 1700000000000L),
        Objects.hash(new Date(-86400000L), new Date(1700000000000L)));
  }

  private void stringOrder() throws IOException {
    List<String> strings = Edges.STRINGS.subList(0, 16);
    for (String a : strings) {
      for (String b : strings) {
        lines.add(
            "a", a,
            "b", b,
            "string", Integer.signum(a.compareTo(b)),
            "text", Integer.signum(new Text(a).compareTo(new Text(b))));
      }
    }
  }

  private void objectStreams() throws IOException {
    for (Serializable value : List.of("", "a", "a\0\u00e9\ud83d\ude00", 0L, -2L, MAX, 7)) {
      addStream(value, value);
    }
    addStream((short) -2, -2);
    addStream((byte) -2, -2);
    addStream(true, true);
    addStream('A', 65);
    addStream(1f, "3f800000");
    addStream(1d, "3ff0000000000000");
    addStream(new Date(-1), -1L);
    addStream(new byte[] {1, 2}, "0102");
  }

  private void addStream(Serializable value, Object spelled) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Serializer<Serializable> serializer = new JavaSerialization().getSerializer(Serializable.class);
    Map<String, Object> row = object("class", value.getClass().getName(), "value", spelled);
    serializer.open(out);
    row.put("on_open", out.toByteArray());
    for (String field : List.of("hex", "second")) {
      out.reset();
      serializer.serialize(value);
      row.put(field, out.toByteArray());
    }
    lines.addObject(row);
  }
}
