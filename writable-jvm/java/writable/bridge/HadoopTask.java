package writable.bridge;

import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** Runs a Rust function for the whole of one MapReduce task. */
final class HadoopTask implements Worker.Task {
  /** The group that holds the counters of Rust functions. */
  static final String COUNTERS = "Rust";

  private final TaskAttemptContext context;

  private HadoopTask(TaskAttemptContext context) {
    this.context = context;
  }

  static void run(
      Stage stage, TaskInputOutputContext<?, ?, Writable, Writable> context, Batch.Source input)
      throws IOException, InterruptedException {
    try (Worker worker = new Worker(stage, context, input, new HadoopTask(context))) {
      Writable key = worker.keyType.newInstance(context.getConfiguration());
      Writable value = worker.valueType.newInstance(context.getConfiguration());
      while (worker.next(key, value)) {
        context.write(key, value);
      }
    }
  }

  /** The groups that a reducer or a combiner gets, record by record. */
  static Batch.Source groups(ReduceContext<Writable, Writable, ?, ?> context) {
    return new Batch.Source() {
      private Iterator<Writable> values = Collections.emptyIterator();

      @Override
      public boolean addNext(Batch batch) throws IOException, InterruptedException {
        boolean opensGroup = !values.hasNext();
        if (opensGroup) {
          if (!context.nextKey()) {
            return false;
          }
          values = context.getValues().iterator();
        }
        // Moving to a value also reads that value's own key.
        Writable value = values.next();
        batch.add(opensGroup, context.getCurrentKey(), value);
        // Hadoop reads the next value into the same object.
        ByteSource.recycle(value);
        return true;
      }
    };
  }

  @Override
  public void keepAlive() {
    context.progress();
  }

  @Override
  public void count(String name, long amount) {
    context.getCounter(COUNTERS, name).increment(amount);
  }
}
