package writable.bridge;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.util.ReflectionUtils;
import scala.Tuple2;

/** Hadoop's partitioner and sort comparator, applied to serialized keys in Spark. */
final class SparkShuffle {
  /** About how much map output is sorted at a time for the combiner. */
  private static final long RUN_BYTES = 32 << 20;

  /** What the JVM spends on a pair of arrays, besides their content. */
  private static final int RECORD_OVERHEAD = 64;

  private SparkShuffle() {}

  static final class KeyOrder implements Comparator<byte[]>, Serializable {
    private static final long serialVersionUID = 1;

    private final SerializableJob job;
    private transient RawComparator<?> order;

    KeyOrder(SerializableJob job) {
      this.job = job;
    }

    @Override
    public int compare(byte[] a, byte[] b) {
      if (order == null) {
        order = job.get().getSortComparator();
      }
      return order.compare(a, 0, a.length, b, 0, b.length);
    }
  }

  /** Spark shows a partitioner no values, so Hadoop's is given null for them. */
  static final class KeyPartitioner extends org.apache.spark.Partitioner {
    private static final long serialVersionUID = 1;

    private final SerializableJob job;
    private final int partitions;
    private transient Partitioner<Writable, ?> partitioner;
    private transient Writable key;
    private transient ByteSource source;

    KeyPartitioner(SerializableJob job, int partitions) {
      this.job = job;
      this.partitions = partitions;
    }

    @Override
    public int numPartitions() {
      return partitions;
    }

    @Override
    public int getPartition(Object serialized) {
      byte[] bytes = (byte[]) serialized;
      try {
        if (partitioner == null) {
          load(job.get());
        }
        source.reset(bytes, 0, bytes.length);
        source.readWhole(key);
      } catch (IOException | ClassNotFoundException e) {
        throw new IllegalStateException("cannot partition a key", e);
      }
      return partitioner.getPartition(key, null, partitions);
    }

    @SuppressWarnings("unchecked")
    private void load(JobContext context) throws IOException, ClassNotFoundException {
      Configuration conf = context.getConfiguration();
      source = new ByteSource();
      key = Stage.MAP.outputKey(context).newInstance(conf);
      Class<?> type = context.getPartitionerClass();
      partitioner = (Partitioner<Writable, ?>) ReflectionUtils.newInstance(type, conf);
    }
  }

  /** The same records, sorted one run at a time in bounded memory. */
  static Iterator<Tuple2<byte[], byte[]>> sortedRuns(
      Iterator<Tuple2<byte[], byte[]>> records, Comparator<byte[]> order) {
    Deque<Tuple2<byte[], byte[]>> run = new ArrayDeque<>();
    return new SparkIterator<>(
        () -> {
          if (run.isEmpty()) {
            List<Tuple2<byte[], byte[]>> unsorted = new ArrayList<>();
            for (long size = 0; size < RUN_BYTES && records.hasNext(); ) {
              Tuple2<byte[], byte[]> record = records.next();
              unsorted.add(record);
              size += RECORD_OVERHEAD + record._1().length + record._2().length;
            }
            unsorted.sort((a, b) -> order.compare(a._1(), b._1()));
            run.addAll(unsorted);
          }
          return run.poll();
        });
  }
}
