package writable.bridge;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** The next records for the worker, with notes of where they come from, or the next blocks. */
final class Batch implements Closeable {
  /** The engine's records. */
  interface Source {
    /** Adds one record, or returns false at the end. */
    boolean addNext(Batch batch) throws IOException, InterruptedException;
  }

  private static final int FULL = 60 * 1024;

  private static final int SOURCE = 2;
  private static final int TYPES = 3;
  private static final int SPLIT = 4;

  private final ByteSink bytes = new ByteSink();
  private final Source source;

  /** In the protocol's first version there are no notes, and a task's types never change. */
  private final boolean hasNotes;

  /** Notes tell the types of a map task's records. Other tasks' are in the greeting. */
  private final boolean notesTypes;

  private boolean more = true;
  private int start;
  private String input = "";
  RecordType keyType = RecordType.UNKNOWN;
  RecordType valueType = RecordType.UNKNOWN;

  /** The split that ends this batch. Nothing more may be read until the worker is done with it. */
  RawSplit split;

  /** The split that Java is reading in the worker's place. */
  private SplitRecords declined;

  Batch(Source source, boolean hasNotes, Stage stage) {
    this.source = source;
    this.hasNotes = hasNotes;
    notesTypes = hasNotes && (stage == Stage.MAP || stage == Stage.SAMPLE);
  }

  /** Replaces the content. It is empty once the source has ended. */
  void fill() throws IOException, InterruptedException {
    closeSplit();
    bytes.clear();
    start = bytes.startBlob();
    while (split == null && bytes.length() < FULL && (declined != null || more)) {
      if (declined == null) {
        more = source.addNext(this);
      } else if (!declined.addNext(this)) {
        declined.close();
        declined = null;
      }
    }
    bytes.endBlob(start);
  }

  /** Makes the next batches hold the records of the split that ended this one. */
  void decline() throws IOException {
    declined = new SplitRecords(split);
  }

  boolean isEmpty() {
    return bytes.length() == start;
  }

  ByteSink frame() {
    return bytes;
  }

  void addBlock(byte[] block, int length) throws IOException {
    bytes.write(block, 0, length);
  }

  /** Adds a pair of Writables, or what only the bridge's formats give in the place of the key. */
  void add(boolean opensGroup, Object key, Object value) throws IOException {
    if (key instanceof RawRecord) {
      RawRecord record = (RawRecord) key;
      if (record.keyType != keyType || record.valueType != valueType) {
        setTypes(record.keyType, record.valueType);
      }
      bytes.writeBoolean(opensGroup);
      bytes.writeBlob(record.key, record.keyLength);
      bytes.writeBlob(record.value, record.valueLength);
    } else if (key instanceof RawSplit) {
      addSplit((RawSplit) key);
    } else if (key instanceof Origin) {
      addOrigin((Origin) key);
    } else if (key == null || value == null) {
      throw new IOException("Rust cannot be given a null key or value: use NullWritable");
    } else {
      if (key.getClass() != keyType.javaClass || value.getClass() != valueType.javaClass) {
        setTypes(RecordType.of(key.getClass()), RecordType.of(value.getClass()));
      }
      bytes.writeBoolean(opensGroup);
      bytes.writeBlob((Writable) key);
      bytes.writeBlob((Writable) value);
    }
  }

  private void addOrigin(Origin origin) throws IOException {
    input = origin.input;
    if (hasNotes) {
      addNote(SOURCE, input, origin.file, origin.lines ? "lines" : "");
      // The types are checked again, since each input has its own.
      keyType = RecordType.UNKNOWN;
    }
  }

  private void addSplit(RawSplit next) throws IOException {
    if (!hasNotes) {
      declined = new SplitRecords(next);
      return;
    }
    addNote(SOURCE, input, Origin.nameOf(next.path), next.lines ? "lines" : "");
    addNote(SPLIT, next.describe());
    split = next;
  }

  private void setTypes(RecordType key, RecordType value) throws IOException {
    if (notesTypes) {
      addNote(TYPES, key.className, key.schema, value.className, value.schema);
    } else if (keyType != RecordType.UNKNOWN && !(key.sameAs(keyType) && value.sameAs(valueType))) {
      throw new IOException(
          String.format(
              "one task's input mixes classes or schemas: (%s, %s), then (%s, %s)",
              keyType.className, valueType.className, key.className, value.className));
    }
    keyType = key;
    valueType = value;
  }

  private void addNote(int flag, String... texts) throws IOException {
    bytes.write(flag);
    int note = bytes.startBlob();
    for (String text : texts) {
      bytes.writeBlob(text);
    }
    bytes.endBlob(note);
    bytes.writeBlob("");
  }

  private void closeSplit() throws IOException {
    if (split != null) {
      split.close();
      split = null;
    }
  }

  @Override
  public void close() throws IOException {
    closeSplit();
    if (declined != null) {
      declined.close();
    }
  }
}
