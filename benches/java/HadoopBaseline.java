import java.io.File;

/**
 * Real Hadoop's speed on the workloads.
 *
 * <pre>
 * HadoopBaseline gen DIR DIVISOR    writes the workloads, cut to 1/DIVISOR of their size
 * HadoopBaseline codec DIR ROUNDS A|C|C-String encode|decode|object-encode|object-decode
 * HadoopBaseline sort DIR ROUNDS A|B|B2 raw|varhandle|decoding
 * HadoopBaseline file DIR ROUNDS none|zlib|snappy write|read|sort|sort-tenth
 * </pre>
 *
 * <p>Each run times one job, so that the JIT sees one type at each call site: Hadoop's best case.
 * It prints the nanoseconds a record and the job's check value.
 */
public final class HadoopBaseline {
  private HadoopBaseline() {}

  public static void main(String[] args) throws Exception {
    File dir = new File(args[1]).getAbsoluteFile();
    int number = Integer.parseInt(args[2]);
    if (args[0].equals("gen")) {
      Workloads.generate(dir, number);
      return;
    }
    Job job = switch (args[0]) {
      case "codec" -> new CodecJobs().create(dir, args[3], args[4]);
      case "sort" -> SortJobs.create(dir, args[3], args[4]);
      case "file" -> new FileJobs(dir).create(args[3], args[4]);
      default -> throw new IllegalArgumentException(args[0]);
    };
    System.out.println(job.time(number) + " " + job.check().value());
  }
}
