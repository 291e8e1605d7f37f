package oracle;

import static oracle.Edges.MAX;
import static oracle.Edges.MIN;
import static oracle.JsonLines.resultOrError;
import static oracle.Writables.decode;
import static oracle.Writables.encode;
import static oracle.Writables.input;
import static oracle.Writables.unhex;
import static oracle.Writables.written;

import example.StartEndDate;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;

/** Writes vint.jsonl, values.jsonl and pairs.jsonl. */
final class ScalarVectors {
  /**
   * Values of one type. The first {@code paired} are also compared with each other, and with some
   * odd encodings that Hadoop reads but never writes.
   */
  private record Kind(List<? extends Writable> values, int paired, String... oddHex) {}

  private ScalarVectors() {}

  static void write(File folder) throws IOException {
    try (JsonLines lines = new JsonLines(folder, "vint.jsonl")) {
      for (long value : Edges.vintBoundaries()) {
        byte[] bytes = written(out -> WritableUtils.writeVLong(out, value));
        lines.add(
            "value", value,
            "hex", bytes,
            "size", WritableUtils.getVIntSize(value),
            "read_vint", resultOrError(() -> WritableUtils.readVInt(input(bytes))));
      }
    }
    try (JsonLines values = new JsonLines(folder, "values.jsonl");
        JsonLines pairs = new JsonLines(folder, "pairs.jsonl")) {
      for (Kind kind : kinds()) {
        addValues(values, kind);
        addPairs(pairs, kind);
      }
    }
  }

  private static void addValues(JsonLines lines, Kind kind) throws IOException {
    for (Writable value : kind.values) {
      lines.add(
          "type", value.getClass().getSimpleName(),
          "value", Writables.value(value),
          "hex", encode(value),
          "hash", value.hashCode(),
          "string", value.toString(),
          "partition7", new HashPartitioner<>().getPartition(value, null, 7));
    }
  }

  private static void addPairs(JsonLines lines, Kind kind) throws IOException {
    List<byte[]> keys = new ArrayList<>();
    for (Writable value : kind.values.subList(0, kind.paired)) {
      keys.add(encode(value));
    }
    for (String hex : kind.oddHex) {
      keys.add(unhex(hex));
    }
    Class<?> type = kind.values.get(0).getClass();
    WritableComparator raw =
        WritableComparator.get(type.asSubclass(WritableComparable.class), Hadoop.conf());
    for (byte[] a : keys) {
      for (byte[] b : keys) {
        @SuppressWarnings("unchecked")
        Comparable<Writable> left = (Comparable<Writable>) decode(type, input(a));
        Writable right = decode(type, input(b));
        lines.add(
            "type", type.getSimpleName(),
            "a", a,
            "b", b,
            "cmp", Integer.signum(left.compareTo(right)),
            "raw", Integer.signum(raw.compare(a, 0, a.length, b, 0, b.length)),
            "eq", left.equals(right));
      }
    }
  }

  private static List<Kind> kinds() {
    List<Integer> bytes = List.of(-128, -127, -1, 0, 1, 126, 127);
    List<Integer> shorts = List.of(-32768, -256, -1, 0, 1, 255, 256, 32767);
    Set<Integer> ints = new LinkedHashSet<>();
    Collections.addAll(ints, Integer.MIN_VALUE, -257, -113, -112, -1, 0, 127, 128, 256);
    ints.add(Integer.MAX_VALUE);
    Set<Long> longs = new LinkedHashSet<>();
    Collections.addAll(longs, MIN, -(1L << 32), -257L, -113L, -1L, 0L, 127L, 128L);
    Collections.addAll(longs, 1L << 31, 1L << 32, MAX);
    for (long number : Edges.vintBoundaries()) {
      longs.add(number);
      if (number == (int) number) {
        ints.add((int) number);
      }
    }
    longs.add(1700000000000L);

    return List.of(
        new Kind(List.of(NullWritable.get()), 1),
        new Kind(each(List.of(false, true), BooleanWritable::new), 2, "02", "80", "ff"),
        new Kind(each(bytes, number -> new ByteWritable(number.byteValue())), 7),
        new Kind(each(shorts, number -> new ShortWritable(number.shortValue())), 8),
        new Kind(each(ints, IntWritable::new), 10),
        new Kind(each(longs, LongWritable::new), 11),
        new Kind(each(ints, VIntWritable::new), 10, "8f00", "8e007f", "8700"),
        new Kind(each(longs, VLongWritable::new), 11, "8f00", "88ffffffffffffffff"),
        new Kind(each(floats(), FloatWritable::new), 11, "ffc00000", "7fc00001"),
        new Kind(each(doubles(), DoubleWritable::new), 11, "fff8000000000000", "7ff8000000000001"),
        new Kind(texts(), 16, "01ff", "8f0161", "02c080"),
        new Kind(byteStrings(), 11),
        new Kind(md5Hashes(), 7),
        new Kind(utf8Strings(), 9),
        new Kind(periods(), 15));
  }

  private static <T> List<Writable> each(Collection<T> values, Function<T, Writable> wrap) {
    return values.stream().map(wrap).collect(Collectors.toCollection(ArrayList::new));
  }

  private static List<Float> floats() {
    List<Float> numbers = new ArrayList<>();
    for (int bits : Edges.FLOAT_BITS) {
      numbers.add(Float.intBitsToFloat(bits));
    }
    // These are for toString.
    Collections.addAll(numbers, 0.1f, 1e-3f, 9.999e-4f, 9999999f, 1e7f, 1.5f, 100f);
    Collections.addAll(numbers, Float.MIN_NORMAL, 1e10f, 2.2e-44f, 3.3554432e7f, 1.6777216e7f);
    Collections.addAll(numbers, 2.24e-44f, 1e-45f);
    return numbers;
  }

  private static List<Double> doubles() {
    List<Double> numbers = new ArrayList<>();
    for (long bits : Edges.DOUBLE_BITS) {
      numbers.add(Double.longBitsToDouble(bits));
    }
    Collections.addAll(numbers, 0.1, 1e-3, 9.999e-4, 9999999d, 1e7, 1.5, 100d);
    Collections.addAll(numbers, Double.MIN_NORMAL, Math.PI, 2e23, 1e23, 2e-3, 1.2345678e21);
    return numbers;
  }

  private static List<Writable> texts() {
    List<String> invalidUtf8 =
        List.of(
            "ff", "80", "c080", "c3", "e282", "f09f98", "eda080", "eda0bdedb880", "f4908080",
            "e08080", "61ff62");
    List<Writable> texts = each(Edges.STRINGS, Text::new);
    texts.addAll(each(invalidUtf8, hex -> new Text(unhex(hex))));
    return texts;
  }

  private static List<Writable> byteStrings() {
    List<String> contents =
        List.of(
            "", "00", "0000", "01", "7f", "80", "ff", "ff00", "0102030405060708",
            "0102030405060788", "810203040506070809", "ab".repeat(300));
    return each(contents, hex -> new BytesWritable(unhex(hex)));
  }

  private static List<Writable> md5Hashes() {
    String zeros = "00".repeat(15);
    String ones = "ff".repeat(15);
    List<String> digests =
        List.of(zeros + "00", zeros + "01", "7f" + ones, "80" + zeros, "ff" + ones);
    List<Writable> hashes = each(digests, hex -> new MD5Hash(unhex(hex)));
    Collections.addAll(hashes, MD5Hash.digest(""), MD5Hash.digest("hadoop"));
    return hashes;
  }

  @SuppressWarnings("deprecation")
  private static List<Writable> utf8Strings() {
    List<String> strings =
        List.of(
            "", "\0", "a", "aa", "b", "\u00e9", "\ud83d\ude00", "\ue000", "\uffff", "a\0b",
            "\u0800");
    return each(strings, org.apache.hadoop.io.UTF8::new);
  }

  private static List<Writable> periods() {
    long[][] millis = {
      {MIN, MAX}, {-2208988800000L, -1}, {-86400000, 0}, {-1, -1}, {-1, 0}, {0, -1}, {0, 0}, {0, 1},
      {0, 1L << 31}, {0, 1L << 32}, {1L << 31, 0}, {1L << 32, 0}, {1700000000000L, 1700000000001L},
      {1700000000000L, 1702592000000L}, {MAX, MIN}, {MIN, MIN}, {MAX, MAX},
      {-62135596800000L, 253402300799999L}
    };
    List<Writable> periods = each(List.of(millis), ends -> new StartEndDate(ends[0], ends[1]));
    Random random = new Random(1);
    for (int i = 0; i < 30; i++) {
      periods.add(new StartEndDate(random.nextLong() >> 20, random.nextLong() >> 20));
    }
    return periods;
  }
}
