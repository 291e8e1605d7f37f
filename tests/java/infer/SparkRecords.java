import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.*;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.util.StringUtils;

/** Prints a record of each class in Spark's jars that takes no generated record. */
public final class SparkRecords {
  private static final String HADOOP = "org.apache.hadoop.";

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    Path path = new Path("file:/data/a");
    String[] texts = {"one", "two"};

    FileStatus status = new FileStatus(7, false, 3, 128, 99, path);
    print(status);
    print(new LocatedFileStatus(status, null));
    print(PrimitiveObjectInspectorUtils.intTypeEntry);
    print(make(HADOOP + "io.ObjectWritable$NullInstance", Text.class, conf));

    FileSplit split = new FileSplit(path, 5, 9, texts);
    Class<?> format = TextInputFormat.class;
    print(make(HADOOP + "mapred.lib.TaggedInputSplit", split, conf, format, IdentityMapper.class));
    print(make("org.apache.avro.mapred.TaggedInputSplit", split, conf, format, IdentityMapper.class,
        Schema.create(Schema.Type.INT)));
    String hive = HADOOP + "hive.ql.io.";
    print(make(hive + "HiveInputFormat$HiveInputSplit", split, format.getName()));
    print(make(hive + "BucketizedHiveInputSplit", new InputSplit[] {split, split}, format.getName()));
    String parquet = "org.apache.parquet.hadoop.";
    Writable rows = make(parquet + "ParquetInputSplit", path, 1L, 9L, 8L, texts, new long[] {4});
    print(rows);
    print(make(parquet + "mapred.DeprecatedParquetInputFormat$ParquetInputSplitWrapper", rows));
  }

  /** Calls the constructor with so many parameters, which need not be public. */
  private static Writable make(String name, Object... arguments) throws Exception {
    Constructor<?> constructor = Arrays.stream(Class.forName(name).getDeclaredConstructors())
        .filter(each -> each.getParameterCount() == arguments.length && !each.isSynthetic())
        .findFirst()
        .orElseThrow();
    constructor.setAccessible(true);
    return (Writable) constructor.newInstance(arguments);
  }

  private static void print(Writable record) throws IOException {
    DataOutputBuffer out = new DataOutputBuffer();
    record.write(out);
    String bytes = StringUtils.byteToHexString(out.getData(), 0, out.getLength());
    System.out.println(record.getClass().getName() + " " + bytes);
  }
}
