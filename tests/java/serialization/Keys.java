import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.io.serializer.JavaSerializationComparator;

/** Prints, for each class, keys as Hadoop's JavaSerialization writes them and how they compare. */
public final class Keys {
  public static void main(String[] args) throws IOException {
    String wide = "\ud83d\ude00\0\u00e9";
    print(List.of("", "\0", "\1", "a", "\uffff", wide, "a".repeat(65535), "a".repeat(65536),
        "\0".repeat(32767), "\0".repeat(32768), wide.repeat(30000), "abcd" + wide.repeat(9000)));
    print(List.of(false, true));
    print(List.of(Byte.MIN_VALUE, (byte) 0, Byte.MAX_VALUE));
    print(List.of('\0', 'a', '\ud800', '\uffff'));
    print(List.of(Short.MIN_VALUE, (short) -1, (short) 256));
    print(List.of(Integer.MIN_VALUE, -1, 0, Integer.MAX_VALUE));
    print(List.of(Long.MIN_VALUE, -1L, 0L, Long.MAX_VALUE));
    print(List.of(Float.NEGATIVE_INFINITY, -1f, -0f, 0f, Float.MAX_VALUE, Float.NaN));
    print(List.of(Double.NEGATIVE_INFINITY, -1d, -0d, 0d, Double.MAX_VALUE, Double.NaN));
    print(List.of(new Date(-1), new Date(0), new Date(1L << 40)));
  }

  private static <T extends Serializable & Comparable<T>> void print(List<T> values)
      throws IOException {
    List<byte[]> keys = new ArrayList<>();
    List<String> quoted = new ArrayList<>();
    for (T value : values) {
      var bytes = new ByteArrayOutputStream();
      var serializer = new JavaSerialization().getSerializer(Serializable.class);
      serializer.open(bytes);
      serializer.serialize(value);
      serializer.close();
      keys.add(bytes.toByteArray());
      quoted.add('"' + HexFormat.of().formatHex(bytes.toByteArray()) + '"');
    }
    List<Integer> order = new ArrayList<>();
    for (byte[] a : keys) {
      for (byte[] b : keys) {
        var comparator = new JavaSerializationComparator<T>();
        order.add(Integer.signum(comparator.compare(a, 0, a.length, b, 0, b.length)));
      }
    }
    String name = values.get(0).getClass().getName();
    System.out.printf("{\"class\":\"%s\",\"keys\":%s,\"order\":%s}%n", name, quoted, order);
  }
}
