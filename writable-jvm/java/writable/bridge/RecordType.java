package writable.bridge;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/** The class of some keys or values, and the schema of their bytes where that is known. */
final class RecordType {
  /** The type of an input that has no records. */
  static final RecordType UNKNOWN = new RecordType(Void.class, "");

  // Where a SequenceFile's metadata holds the schemas.
  static final String KEY_SCHEMA = "writable.key.schema";
  static final String VALUE_SCHEMA = "writable.value.schema";

  final Class<?> javaClass;

  /** Empty if there is none. */
  final String schema;

  RecordType(Class<?> javaClass, String schema) {
    this.javaClass = javaClass;
    this.schema = schema;
  }

  /** The type of what a class writes. A generated class carries its schema. */
  static RecordType of(Class<?> javaClass) throws IOException {
    if (!Writable.class.isAssignableFrom(javaClass)) {
      throw new IOException("Rust needs Writables, but " + javaClass.getName() + " is not one");
    }
    try {
      return new RecordType(javaClass, (String) javaClass.getField("WRITABLE_SCHEMA").get(null));
    } catch (NoSuchFieldException e) {
      return new RecordType(javaClass, "");
    } catch (IllegalAccessException e) {
      throw new IOException("cannot read the schema of " + javaClass.getName(), e);
    }
  }

  String className() {
    return this == UNKNOWN ? "" : javaClass.getName();
  }

  boolean sameAs(RecordType other) {
    return javaClass == other.javaClass && schema.equals(other.schema);
  }

  Writable newInstance(Configuration conf) {
    return javaClass == NullWritable.class
        ? NullWritable.get()
        : (Writable) ReflectionUtils.newInstance(javaClass, conf);
  }
}
