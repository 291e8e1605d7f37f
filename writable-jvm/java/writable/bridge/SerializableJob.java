package writable.bridge;

import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.spark.util.SerializableConfiguration;

/** A copy of a job's settings that Spark can send to its executors. */
final class SerializableJob implements Serializable {
  private static final long serialVersionUID = 1;

  private final SerializableConfiguration conf;
  private transient JobContext job;

  SerializableJob(JobContext original) {
    conf = new SerializableConfiguration(new Configuration(original.getConfiguration()));
  }

  JobContext get() {
    if (job == null) {
      job = new JobContextImpl(conf.value(), new JobID());
    }
    return job;
  }
}
