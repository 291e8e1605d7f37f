package writable.bridge;

import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** The next records for the worker. The first record of a task fixes the types of the rest. */
final class Batch {
  /** The engine's records. */
  interface Source {
    /** Adds one record, or returns false at the end. */
    boolean addNext(Batch batch) throws IOException, InterruptedException;
  }

  private static final int FULL = 60 * 1024;

  private final ByteSink bytes = new ByteSink();
  private int start;
  RecordType keyType = RecordType.UNKNOWN;
  RecordType valueType = RecordType.UNKNOWN;

  /** Replaces the content. Returns false if the input had no more records. */
  boolean fill(Batch.Source input) throws IOException, InterruptedException {
    bytes.clear();
    start = bytes.startBlob();
    boolean more = true;
    while (more && bytes.length() < FULL) {
      more = input.addNext(this);
    }
    bytes.endBlob(start);
    return more;
  }

  boolean isEmpty() {
    return bytes.length() == start;
  }

  ByteSink frame() {
    return bytes;
  }

  /** Adds a pair of Writables, or a {@link RawRecord} in the place of the key. */
  void add(boolean opensGroup, Object key, Object value) throws IOException {
    bytes.writeBoolean(opensGroup);
    if (key instanceof RawRecord) {
      RawRecord record = (RawRecord) key;
      if (record.keyType != keyType || record.valueType != valueType) {
        setTypes(record.keyType, record.valueType);
      }
      bytes.writeBlob(record.key, record.keyLength);
      bytes.writeBlob(record.value, record.valueLength);
      return;
    }
    if (key == null || value == null) {
      throw new IOException("Rust cannot be given a null key or value: use NullWritable");
    }
    if (key.getClass() != keyType.javaClass || value.getClass() != valueType.javaClass) {
      setTypes(RecordType.of(key.getClass()), RecordType.of(value.getClass()));
    }
    bytes.writeBlob((Writable) key);
    bytes.writeBlob((Writable) value);
  }

  private void setTypes(RecordType key, RecordType value) throws IOException {
    if (keyType != RecordType.UNKNOWN && !(key.sameAs(keyType) && value.sameAs(valueType))) {
      throw new IOException(
          String.format(
              "one task's input mixes classes or schemas: (%s, %s), then (%s, %s)",
              keyType.className(), valueType.className(), key.className(), value.className()));
    }
    keyType = key;
    valueType = value;
  }
}
