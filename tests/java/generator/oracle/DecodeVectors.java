package oracle;

import static oracle.JsonLines.object;
import static oracle.Writables.encode;
import static oracle.Writables.unhex;

import example.StartEndDate;
import example.Types.Choice;
import example.Types.Ints;
import example.Types.Version3;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;

/** Writes decode.jsonl: what Hadoop makes of cut, overlong and invalid input. */
final class DecodeVectors {
  private record Inputs(Class<?> type, String... hex) {}

  @SuppressWarnings("deprecation")
  private static final List<Inputs> INPUTS =
      List.of(
          new Inputs(BooleanWritable.class, "", "02", "ff"),
          new Inputs(ShortWritable.class, "00"),
          new Inputs(IntWritable.class, "000000", "0000000102"),
          new Inputs(LongWritable.class, "00000000000000"),
          new Inputs(FloatWritable.class, "7f800001", "ffc00000"),
          new Inputs(DoubleWritable.class, "7ff0000000000001", "fff8000000000000"),
          new Inputs(
              VIntWritable.class, "", "8f", "8f00", "8f7f", "8e0001", "8700", "8c80000000",
              "8480000000", "880000000000000001", "88ffffffffffffffff"),
          new Inputs(
              VLongWritable.class, "8e01", "8f05", "8700", "888000000000000000",
              "88ffffffffffffffff", "80ffffffffffffffff", "808000000000000000"),
          new Inputs(Text.class, "", "ff", "0261", "8f0161", "8700", "01ff", "8c80000000"),
          new Inputs(BytesWritable.class, "ffffffff", "0000000261", "000000"),
          new Inputs(MD5Hash.class, "00"),
          new Inputs(org.apache.hadoop.io.UTF8.class, "000261", "0002c080", "0004f09f9880"),
          new Inputs(Ints.class, "ffffffff", "00000001"),
          new Inputs(Choice.class, "03", "ff"),
          new Inputs(Version3.class, "0200000001", "0400000001"),
          new Inputs(
              MapWritable.class,
              "00 ffffffff",
              "00 00000001 05 00",
              "00 00000002 85 00000001 8c0161 85 00000001 8c0162",
              "01 01 0003612e42 00000000",
              "ff 00000000"),
          new Inputs(StartEndDate.class, "0000000000000000"));

  private DecodeVectors() {}

  static void write(File folder) throws IOException {
    try (JsonLines lines = new JsonLines(folder, "decode.jsonl")) {
      for (Inputs inputs : INPUTS) {
        for (String hex : inputs.hex) {
          lines.addObject(outcome(inputs.type, unhex(hex)));
        }
      }
    }
  }

  private static Map<String, Object> outcome(Class<?> type, byte[] bytes) {
    Map<String, Object> row = object("type", type.getSimpleName(), "hex", bytes);
    DataInputBuffer in = Writables.input(bytes);
    try {
      Writable read = Writables.decode(type, in);
      byte[] again = encode(read);
      row.putAll(
          object("consumed", in.getPosition(), "value", Writables.value(read), "rewritten", again));
    } catch (IOException | RuntimeException e) {
      row.put("error", e.getClass().getSimpleName());
    }
    return row;
  }
}
