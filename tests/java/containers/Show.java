import example.Types;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.WritableUtils;

/** Prints each line of hex as a value of the given kind. It reuses one map, as a job would. */
public final class Show {
  private static final class Unpacked extends Types.Packed {
    String read(DataInputStream in) throws IOException {
      readFields(in);
      ensureInflated();
      return text;
    }
  }

  private Show() {}

  public static void main(String[] args) throws IOException {
    var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var map = new MapWritable();
    map.setConf(new Configuration());
    for (String line; (line = lines.readLine()) != null; ) {
      var in = new DataInputStream(new ByteArrayInputStream(HexFormat.of().parseHex(line)));
      System.out.println(
          switch (args[0]) {
            case "packed" -> new Unpacked().read(in);
            case "strings" -> Arrays.toString(WritableUtils.readCompressedStringArray(in));
            default -> {
              map.readFields(in);
              yield map.toString();
            }
          });
      if (in.available() > 0) {
        throw new IOException("bytes are left after the value");
      }
    }
  }
}
