package writable.bridge;

import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.CollectionAccumulator;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** A job's Rust functions as a transformation of Spark RDDs. */
public final class SparkJob {
  private final SerializableJob job;
  private final CollectionAccumulator<Map<String, Long>> counters;

  /** Takes a job from {@link RustJob#create}, whose functions must all be in Rust. */
  public SparkJob(JavaSparkContext spark, Job job) {
    requireRust(job, MRJobConfig.MAP_CLASS_ATTR, RustMapper.class);
    requireRust(job, MRJobConfig.COMBINE_CLASS_ATTR, RustCombiner.class);
    requireRust(job, MRJobConfig.REDUCE_CLASS_ATTR, RustReducer.class);
    this.job = new SerializableJob(job);
    counters = spark.sc().collectionAccumulator();
  }

  /**
   * Maps pairs of Writables and, if the job has a reduce function, shuffles and reduces them as
   * Hadoop would. Every pair in the result is new, so it is safe to cache.
   */
  public <K, V> JavaPairRDD<Writable, Writable> apply(JavaPairRDD<K, V> input) {
    SparkStages stages = new SparkStages(job, counters);
    int reducers = job.get().getNumReduceTasks();
    if (reducers == 0) {
      return input.mapPartitionsToPair(stages::mapOnly);
    }
    // Bytes need no serializer setting, and knowing their class makes Spark pick its fast one.
    ClassTag<byte[]> bytes = ClassTag$.MODULE$.apply(byte[].class);
    return JavaPairRDD.fromRDD(input.mapPartitionsToPair(stages::map).rdd(), bytes, bytes)
        .repartitionAndSortWithinPartitions(
            new SparkShuffle.KeyPartitioner(job, reducers), new SparkShuffle.KeyOrder(job))
        .mapPartitionsToPair(stages::reduce);
  }

  /** The totals of the tasks that have finished. */
  public Map<String, Long> counters() {
    Map<String, Long> totals = new TreeMap<>();
    for (Map<String, Long> task : counters.value()) {
      task.forEach((name, amount) -> totals.merge(name, amount, Long::sum));
    }
    return totals;
  }

  private static void requireRust(Job job, String setting, Class<?> adapter) {
    String name = job.getConfiguration().get(setting, "");
    if (!name.isEmpty() && !name.equals(adapter.getName())) {
      throw new IllegalArgumentException(
          "Spark runs only the Rust functions, but " + setting + " is " + name);
    }
  }
}
