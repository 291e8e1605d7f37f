import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.ArrayFile;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SetFile;
import org.apache.hadoop.io.Text;

/**
 * Looks keys up with Hadoop's own readers. Each line of input is a kind of look-up, a directory and
 * a key, with tabs between; each line of output is the answer.
 */
public final class LookUp {
  private interface Finder {
    Object find(String key) throws IOException;
  }

  private LookUp() {}

  public static void main(String[] args) throws IOException {
    var queries = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    Map<String, Finder> finders = new HashMap<>();
    for (String line; (line = queries.readLine()) != null; ) {
      String[] query = line.split("\t");
      String name = query[0] + query[1];
      if (!finders.containsKey(name)) {
        finders.put(name, open(query[0], query[1]));
      }
      System.out.println(finders.get(name).find(query[2]));
    }
  }

  private static Finder open(String kind, String directory) throws IOException {
    var conf = new Configuration();
    switch (kind) {
      case "map" -> {
        var map = new MapFile.Reader(new Path(directory), conf);
        return key -> map.get(new Text(key), new IntWritable());
      }
      case "closest" -> {
        var map = new MapFile.Reader(new Path(directory), conf);
        return key -> map.getClosest(new Text(key), new IntWritable());
      }
      case "bloom" -> {
        var map = new BloomMapFile.Reader(new Path(directory), conf);
        // Hadoop carries on without a filter that it cannot read.
        if (map.getBloomFilter() == null) {
          throw new IOException("the Bloom filter of " + directory + " did not load");
        }
        return key -> map.get(new Text(key), new IntWritable());
      }
      case "set" -> {
        var set = new SetFile.Reader(FileSystem.getLocal(conf), directory, conf);
        return key -> set.seek(new Text(key));
      }
      case "array" -> {
        var array = new ArrayFile.Reader(FileSystem.getLocal(conf), directory, conf);
        return key -> array.get(Long.parseLong(key), new Text());
      }
      default -> throw new IllegalArgumentException(kind);
    }
  }
}
