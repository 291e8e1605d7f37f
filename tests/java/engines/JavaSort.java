import example.StartEndDate;
import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** The secondary sort of the Rust example, written in Java on the generated classes. */
public final class JavaSort extends Configured implements Tool {
  public static class Rank extends Reducer<StartEndDate, Text, StartEndDate, Text> {
    private final Text ranked = new Text();
    private Counter startDates;

    @Override
    protected void setup(Context context) {
      startDates = context.getCounter("Java", "start dates");
    }

    @Override
    protected void reduce(StartEndDate period, Iterable<Text> names, Context context)
        throws IOException, InterruptedException {
      startDates.increment(1);
      int rank = 0;
      for (Text name : names) {
        ranked.set(++rank + ":" + name);
        context.write(period, ranked);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new JavaSort(), args));
  }

  @Override
  public int run(String[] paths) throws Exception {
    Job job = Job.getInstance(getConf());
    job.setInputFormatClass(SequenceFileInputFormat.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    job.setOutputKeyClass(StartEndDate.class);
    job.setOutputValueClass(Text.class);
    job.setPartitionerClass(StartEndDate.ByStartPartitioner.class);
    job.setGroupingComparatorClass(StartEndDate.ByStartComparator.class);
    job.setReducerClass(Rank.class);
    FileInputFormat.addInputPath(job, new Path(paths[0]));
    FileOutputFormat.setOutputPath(job, new Path(paths[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }
}
