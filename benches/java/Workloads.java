import java.io.BufferedOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** The seeded workloads, as files of concatenated Writables that every contender reads. */
final class Workloads {
  private Workloads() {}

  static final int CODEC_RECORDS = 10_000, SORT_RECORDS = 2_000_000, FILE_RECORDS = 1_000_000;
  static final long FIVE_YEARS_MS = 5L * 365 * 86_400_000, EPOCH_2023_MS = 1_700_000_000_000L;
  static final short[] STATUSES = {200, 200, 200, 200, 301, 304, 404, 500};
  static final String[] AGENTS = {
    "curl/8.5.0",
    "python-requests/2.31.0",
    "Mozilla/5.0 (X11; Linux x86_64) Firefox/128.0",
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/126.0",
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Safari/604.1",
  };

  static String[] words(Random r, int count, int minLen, int maxLen) {
    String[] words = new String[count];
    for (int i = 0; i < count; i++) {
      char[] w = new char[r.nextInt(minLen, maxLen + 1)];
      for (int j = 0; j < w.length; j++) w[j] = (char) ('a' + r.nextInt(26));
      words[i] = new String(w);
    }
    return words;
  }

  /** 50,000 distinct URLs of 20 to 60 bytes on 2,000 hosts. */
  static String[] urls(Random r, String... schemes) {
    String[] hosts = words(r, 2000, 3, 12), parts = words(r, 500, 3, 9);
    Set<String> urls = new LinkedHashSet<>();
    while (urls.size() < 50_000) {
      int host = r.nextInt(hosts.length), len = r.nextInt(20, 61);
      StringBuilder s = new StringBuilder(schemes[host % schemes.length] + hosts[host] + ".com");
      while (s.length() < len) s.append('/').append(parts[r.nextInt(parts.length)]);
      urls.add(s.substring(0, len));
    }
    return urls.toArray(String[]::new);
  }

  static <T> T uniform(Random r, T[] items) {
    return items[r.nextInt(items.length)];
  }

  /** Picks rank k with probability close to 1/k. */
  static <T> T zipf(Random r, T[] items) {
    return items[(int) Math.pow(items.length + 1, r.nextDouble()) - 1];
  }

  interface RecordSource { void next(DataOutput out) throws IOException; }

  static void dump(File dir, String name, int count, RecordSource source) throws IOException {
    try (var out = new DataOutputStream(
        new BufferedOutputStream(new FileOutputStream(new File(dir, name)), 1 << 16))) {
      for (int i = 0; i < count; i++) source.next(out);
    }
  }

  static void generate(File dir, int divisor) throws IOException {
    Files.createDirectories(dir.toPath());
    Random r = new Random(42);
    String[] urls = urls(r, "https://www.");
    String[] mixed = urls(r, "https://www.", "https://www.", "https://", "http://www.");
    String[] users = words(r, 5000, 4, 12), vocabulary = words(r, 2000, 2, 9);

    Records.StartEnd a = new Records.StartEnd();
    dump(dir, "A.bin", SORT_RECORDS / divisor, out -> {
      a.start = r.nextLong(-FIVE_YEARS_MS / 5, FIVE_YEARS_MS * 9 / 5);
      a.end = a.start + r.nextLong(30L * 86_400_000);
      a.write(out);
    });
    // B2 is B made harder for prefix tricks: three URL schemes and Zipf-distributed names.
    Records.Visit b = new Records.Visit();
    for (String file : List.of("B.bin", "B2.bin")) {
      dump(dir, file, SORT_RECORDS / divisor, out -> {
        b.name.set(file.equals("B.bin") ? uniform(r, urls) : zipf(r, mixed));
        b.ts = EPOCH_2023_MS + r.nextLong(FIVE_YEARS_MS);
        b.seq = r.nextInt(1 << r.nextInt(1, 20));
        b.write(out);
      });
    }
    Records.Log c = new Records.Log();
    dump(dir, "C.bin", CODEC_RECORDS / divisor, out -> {
      c.ts = EPOCH_2023_MS + r.nextLong(FIVE_YEARS_MS);
      c.ip = r.nextInt();
      c.status = STATUSES[r.nextInt(STATUSES.length)];
      c.cached = r.nextBoolean();
      c.user.set(uniform(r, users));
      c.url.set(uniform(r, urls));
      c.agent.set(uniform(r, AGENTS));
      c.bytes = r.nextLong(1L << r.nextInt(4, 25));
      c.write(out);
    });
    dump(dir, "KV.bin", FILE_RECORDS / divisor, out -> {
      new Text(uniform(r, urls)).write(out);
      int len = r.nextInt(80, 121);
      StringBuilder s = new StringBuilder().append(EPOCH_2023_MS + r.nextLong(FIVE_YEARS_MS));
      while (s.length() < len) s.append(' ').append(zipf(r, vocabulary));
      new BytesWritable(s.substring(0, len).getBytes(StandardCharsets.UTF_8)).write(out);
    });
  }

  static DataInputBuffer open(File dir, String name) throws IOException {
    byte[] bytes = Files.readAllBytes(new File(dir, name).toPath());
    DataInputBuffer in = new DataInputBuffer();
    in.reset(bytes, bytes.length);
    return in;
  }

  /** Up to {@code most} records from the start of a workload. */
  static <T extends Writable> List<T> load(File dir, String name, Supplier<T> create, int most)
      throws IOException {
    DataInputBuffer in = open(dir, name);
    List<T> records = new ArrayList<>();
    while (in.available() > 0 && records.size() < most) {
      T record = create.get();
      record.readFields(in);
      records.add(record);
    }
    return records;
  }
}
