package writable.bridge;

import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Reducer;

/** Runs the job's Rust combine function. */
public class RustCombiner extends Reducer<Writable, Writable, Writable, Writable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    HadoopTask.run(Stage.COMBINE, context, HadoopTask.groups(context));
  }
}
