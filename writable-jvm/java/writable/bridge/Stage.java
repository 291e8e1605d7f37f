package writable.bridge;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.mapreduce.JobContext;

/** One of a job's Rust functions. */
enum Stage {
  MAP,
  COMBINE,
  REDUCE;

  /** The name in the handshake and in messages. */
  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  RecordType outputKey(JobContext job) throws IOException {
    return RecordType.of(endsJob(job) ? job.getOutputKeyClass() : job.getMapOutputKeyClass());
  }

  RecordType outputValue(JobContext job) throws IOException {
    return RecordType.of(endsJob(job) ? job.getOutputValueClass() : job.getMapOutputValueClass());
  }

  private boolean endsJob(JobContext job) {
    return this == REDUCE || job.getNumReduceTasks() == 0;
  }
}
