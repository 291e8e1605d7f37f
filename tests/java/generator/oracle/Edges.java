package oracle;

import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Values at which encodings, orders and hashes tend to go wrong. */
final class Edges {
  static final long MIN = Long.MIN_VALUE;
  static final long MAX = Long.MAX_VALUE;

  /** The first 16 are compared pairwise, and the first 25 are short. */
  static final List<String> STRINGS =
      List.of(
          "", "\0", "a", "a\0", "aa", "b", "A", "\u007f", "\u0080", "\u00e9", "\ud7ff", "\ue000",
          "\uffff", "\ud800\udc00", "\ud83d\ude00", "\udbff\udfff", "a\0b", "\u07ff", "\u0800",
          "\ufffd", "hello world", "Aa", "BB", "\u65e5\u672c\u8a9e", "polygenelubricants",
          "x".repeat(127), "x".repeat(128), "x".repeat(255), "x".repeat(256));

  static final List<String> LONE_SURROGATES = List.of("\ud800", "a\udc00b");

  /** From negative to positive infinity, then NaNs. */
  static final int[] FLOAT_BITS = {
    0xff800000, 0xff7fffff, 0xbf800000, 0x80000001, 0x80000000, 0, 1, 0x3f800000, 0x7f7fffff,
    0x7f800000, 0x7fc00000, 0xffc00000, 0x7fc00001, 0x7f800001, 0xffffffff
  };

  static final long[] DOUBLE_BITS = {
    0xfff0L << 48, 0xffefffffffffffffL, 0xbff0L << 48, MIN + 1, MIN, 0, 1, 0x3ff0L << 48,
    0x7fefffffffffffffL, 0x7ff0L << 48, 0x7ff8L << 48, 0xfff8L << 48, (0x7ff8L << 48) + 1,
    (0x7ff0L << 48) + 1, -1
  };

  private Edges() {}

  /** The numbers on either side of each change in a vint's length. */
  static SortedSet<Long> vintBoundaries() {
    SortedSet<Long> numbers = new TreeSet<>();
    Collections.addAll(numbers, MIN, MIN + 1, MAX - 1, MAX, 0L, 1L, -1L, 126L, 127L, 128L);
    Collections.addAll(numbers, -111L, -112L, -113L, -120L, -121L, -128L, -129L);
    for (int bits : new int[] {8, 16, 24, 31, 32, 40, 48, 56}) {
      long power = 1L << bits;
      Collections.addAll(numbers, power - 1, power, -power, -power - 1);
    }
    return numbers;
  }
}
