package oracle;

import static oracle.JsonLines.object;

import example.StartEndDate;
import java.io.DataInput;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/** Writables to and from bytes, and their values as the vectors spell them. */
final class Writables {
  private static final Configuration CONF = Hadoop.conf();

  private Writables() {}

  interface Writing {
    void to(DataOutputBuffer out) throws IOException;
  }

  static byte[] written(Writing writing) throws IOException {
    DataOutputBuffer out = new DataOutputBuffer();
    writing.to(out);
    return Arrays.copyOf(out.getData(), out.getLength());
  }

  static byte[] encode(Writable value) throws IOException {
    return written(value::write);
  }

  static Writable decode(Class<?> type, DataInput in) throws IOException {
    Writable value = (Writable) ReflectionUtils.newInstance(type, CONF);
    value.readFields(in);
    return value;
  }

  static DataInputBuffer input(byte[] bytes) {
    DataInputBuffer in = new DataInputBuffer();
    in.reset(bytes, bytes.length);
    return in;
  }

  static byte[] unhex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  /** The value of a scalar, or null for any other Writable. */
  @SuppressWarnings("deprecation")
  static Object value(Writable writable) {
    if (writable instanceof BooleanWritable flag) {
      return flag.get();
    } else if (writable instanceof ByteWritable number) {
      return (int) number.get();
    } else if (writable instanceof ShortWritable number) {
      return (int) number.get();
    } else if (writable instanceof IntWritable number) {
      return number.get();
    } else if (writable instanceof VIntWritable number) {
      return number.get();
    } else if (writable instanceof LongWritable number) {
      return number.get();
    } else if (writable instanceof VLongWritable number) {
      return number.get();
    } else if (writable instanceof FloatWritable number) {
      return HexFormat.of().toHexDigits(Float.floatToRawIntBits(number.get()));
    } else if (writable instanceof DoubleWritable number) {
      return HexFormat.of().toHexDigits(Double.doubleToRawLongBits(number.get()));
    } else if (writable instanceof BinaryComparable bytes) {
      return Arrays.copyOf(bytes.getBytes(), bytes.getLength());
    } else if (writable instanceof MD5Hash hash) {
      return hash.getDigest();
    } else if (writable instanceof org.apache.hadoop.io.UTF8 text) {
      return Arrays.copyOf(text.getBytes(), text.getLength());
    } else if (writable instanceof StartEndDate period) {
      return object("start", period.start.getTime(), "end", period.end.getTime());
    }
    return null;
  }
}
