package writable.bridge;

import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;

/** Runs the Rust functions over Spark's partitions. Each task has a copy of its own. */
final class SparkStages implements Serializable {
  private static final long serialVersionUID = 1;

  private final SerializableJob job;
  private final CollectionAccumulator<Map<String, Long>> counters;

  SparkStages(SerializableJob job, CollectionAccumulator<Map<String, Long>> counters) {
    this.job = job;
    this.counters = counters;
  }

  <K, V> Iterator<Tuple2<Writable, Writable>> mapOnly(Iterator<Tuple2<K, V>> records)
      throws Exception {
    return objects(start(Stage.MAP, each(records)));
  }

  <K, V> Iterator<Tuple2<byte[], byte[]>> map(Iterator<Tuple2<K, V>> records) throws Exception {
    Iterator<Tuple2<byte[], byte[]>> mapped = bytes(start(Stage.MAP, each(records)));
    if (job.get().getCombinerClass() == null) {
      return mapped;
    }
    // Spark's own sort comes only after the shuffle.
    Iterator<Tuple2<byte[], byte[]>> runs =
        SparkShuffle.sortedRuns(mapped, new SparkShuffle.KeyOrder(job));
    return bytes(start(Stage.COMBINE, groups(runs, job.get().getSortComparator())));
  }

  Iterator<Tuple2<Writable, Writable>> reduce(Iterator<Tuple2<byte[], byte[]>> sorted)
      throws Exception {
    return objects(start(Stage.REDUCE, groups(sorted, job.get().getGroupingComparator())));
  }

  private static <K, V> Batch.Source each(Iterator<Tuple2<K, V>> records) {
    return batch -> {
      if (!records.hasNext()) {
        return false;
      }
      Tuple2<K, V> record = records.next();
      batch.add(false, record._1(), record._2());
      return true;
    };
  }

  /** Spark has no grouping comparator, so this compares each key with the one before. */
  private Batch.Source groups(Iterator<Tuple2<byte[], byte[]>> sorted, RawComparator<?> grouping)
      throws IOException {
    RawRecord record =
        new RawRecord(Stage.MAP.outputKey(job.get()), Stage.MAP.outputValue(job.get()));
    return batch -> {
      if (!sorted.hasNext()) {
        return false;
      }
      Tuple2<byte[], byte[]> next = sorted.next();
      byte[] key = next._1();
      boolean opensGroup =
          record.key == null
              || grouping.compare(record.key, 0, record.keyLength, key, 0, key.length) != 0;
      record.set(key, key.length, next._2(), next._2().length);
      batch.add(opensGroup, record, null);
      return true;
    };
  }

  private Worker start(Stage stage, Batch.Source input) throws IOException, InterruptedException {
    TaskContext context = TaskContext.get();
    Worker.Task task =
        new Worker.Task() {
          @Override
          public void keepAlive() {
            if (context.isInterrupted()) {
              throw new TaskKilledException();
            }
          }

          @Override
          public void count(String name, long amount) {
            counters.add(Collections.singletonMap(name, amount));
          }
        };
    Worker worker = new Worker(stage, job.get(), input, task);
    TaskCompletionListener end = finished -> worker.close();
    context.addTaskCompletionListener(end);
    return worker;
  }

  private Iterator<Tuple2<Writable, Writable>> objects(Worker worker) {
    Configuration conf = job.get().getConfiguration();
    return new SparkIterator<>(
        () -> {
          Writable key = worker.keyType.newInstance(conf);
          Writable value = worker.valueType.newInstance(conf);
          return worker.next(key, value) ? new Tuple2<>(key, value) : null;
        });
  }

  /** The records are decoded all the same, to catch one that Java would misread. */
  private Iterator<Tuple2<byte[], byte[]>> bytes(Worker worker) {
    Configuration conf = job.get().getConfiguration();
    Writable key = worker.keyType.newInstance(conf);
    Writable value = worker.valueType.newInstance(conf);
    return new SparkIterator<>(
        () ->
            worker.next(key, value) ? new Tuple2<>(worker.key.copy(), worker.value.copy()) : null);
  }
}
