package writable.bridge;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * The JVM's side of the bridge: gives one task's records to a Rust process, and yields its output.
 *
 * <p>It writes only when the worker asks, and the worker reads all of that before it goes on. So
 * one thread is enough, and full pipes cannot deadlock.
 */
final class Worker implements Closeable {
  private static final int MAGIC = 0xff575242;
  private static final int VERSION = 1;
  private static final int MAX_BEFORE_MAGIC = 1 << 20;

  /** How long a worker may be silent before its handshake. */
  private static final String HANDSHAKE_SECONDS = "writable.handshake.seconds";

  private static final int REQUEST = 1;
  private static final int RECORDS = 2;
  private static final int DONE = 3;
  private static final int FAILED = 4;
  private static final int COUNTER = 5;
  private static final int ALIVE = 6;

  /** The engine's task. */
  interface Task {
    /** Called about once a second while the worker is busy. */
    void keepAlive();

    void count(String name, long amount);
  }

  final RecordType keyType;
  final RecordType valueType;

  /** The current output record. */
  final ByteSource key = new ByteSource();

  final ByteSource value = new ByteSource();

  private final Stage stage;
  private final Batch.Source input;
  private final Task task;
  private final WorkerProcess process;
  private final DataInputStream frames;

  private final Batch batch = new Batch();
  private boolean moreInput;
  private boolean inputEnded;
  private boolean finished;

  private byte[] frame = new byte[128 * 1024];
  private int frameLength;
  private int position;

  Worker(Stage stage, JobContext job, Batch.Source input, Task task)
      throws IOException, InterruptedException {
    this.stage = stage;
    this.input = input;
    this.task = task;
    keyType = stage.outputKey(job);
    valueType = stage.outputValue(job);
    moreInput = batch.fill(input);
    process = new WorkerProcess(job.getConfiguration());
    frames = new DataInputStream(process.stdout());
    boolean greeted = false;
    try {
      readGreeting(job.getConfiguration().getInt(HANDSHAKE_SECONDS, 600));
      sendGreeting(job);
      greeted = true;
    } finally {
      if (!greeted) {
        close();
      }
    }
  }

  /** Reads the next output record. Returns false once the worker has ended well. */
  boolean next(Writable nextKey, Writable nextValue) throws IOException, InterruptedException {
    while (position == frameLength) {
      if (finished) {
        return false;
      }
      readFrame();
    }
    nextBlob(key);
    nextBlob(value);
    try {
      key.readWhole(nextKey);
      value.readWhole(nextValue);
    } catch (IOException | RuntimeException e) {
      throw new IOException(message("wrote what Java cannot read: " + e.getMessage()), e);
    }
    return true;
  }

  @Override
  public void close() {
    process.close();
  }

  /** Whatever the worker's main function printed before it started the job comes first. */
  private void readGreeting(int patience) throws IOException, InterruptedException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    int version;
    try {
      for (int last = 0; last != MAGIC; ) {
        if (printed.size() > MAX_BEFORE_MAGIC) {
          throw failure("printed over 1 MiB and no handshake: is it a worker?");
        }
        awaitOutput(patience);
        last = last << 8 | frames.readUnsignedByte();
        printed.write(last);
      }
      version = frames.readInt();
    } catch (EOFException e) {
      throw failure("ended before the handshake: " + process.describeEnd());
    }
    System.err.write(printed.toByteArray(), 0, printed.size() - 4);
    if (version != VERSION) {
      throw failure(
          "speaks protocol " + version + ", but the jar speaks " + VERSION + ": build it again");
    }
  }

  /** No signs of life come before the handshake, so a plain read could block for good. */
  private void awaitOutput(int patience) throws IOException, InterruptedException {
    for (int seconds = 1; process.isSilentForASecond(); seconds++) {
      if (seconds >= patience) {
        throw failure(
            "sent no handshake in " + seconds + " s: call Job::main sooner, or raise "
                + HANDSHAKE_SECONDS);
      }
      task.keepAlive();
    }
  }

  private void sendGreeting(JobContext job) throws IOException {
    ByteSink greeting = new ByteSink();
    greeting.writeInt(MAGIC);
    greeting.writeInt(VERSION);
    int start = greeting.startBlob();
    greeting.writeBlob(stage.label());
    greeting.writeBlob(job.getConfiguration().get(MRJobConfig.GROUP_COMPARATOR_CLASS, ""));
    for (RecordType type : Arrays.asList(batch.keyType, batch.valueType, keyType, valueType)) {
      greeting.writeBlob(type.className());
      greeting.writeBlob(type.schema);
    }
    greeting.endBlob(start);
    send(greeting);
  }

  private void send(ByteSink bytes) {
    try {
      process.stdin().write(bytes.data(), 0, bytes.length());
      process.stdin().flush();
    } catch (IOException e) {
      // The worker has gone. Reading on finds its last message, or the end of its output.
    }
  }

  private void readFrame() throws IOException, InterruptedException {
    int tag = nextTag();
    if (tag == REQUEST) {
      sendBatch();
      return;
    }
    // An EOFException from the engine's input, above, must not be taken for the worker's end.
    try {
      switch (tag) {
        case RECORDS:
          frameLength = readBlob();
          position = 0;
          break;
        case COUNTER:
          task.count(readText(), frames.readLong());
          break;
        case DONE:
          finish();
          break;
        case FAILED:
          String why = readText();
          process.awaitLog();
          throw failure("failed: " + why);
        case -1:
          throw new EOFException();
        default:
          throw failure("sent a frame of unknown type " + tag);
      }
    } catch (EOFException e) {
      throw failure("ended before it had finished: " + process.describeEnd());
    }
  }

  /** A read from a pipe cannot be interrupted, so each sign of life is a chance to stop. */
  private int nextTag() throws IOException, InterruptedException {
    while (true) {
      int tag = frames.read();
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      if (tag != ALIVE) {
        return tag;
      }
      task.keepAlive();
    }
  }

  /** Sends the batch that is ready, and prepares the next while the worker is busy with it. */
  private void sendBatch() throws IOException, InterruptedException {
    if (inputEnded) {
      throw failure("asked for records after the end of its input");
    }
    inputEnded = batch.isEmpty();
    send(batch.frame());
    moreInput = batch.fill(moreInput ? input : nothing -> false);
  }

  private void finish() throws IOException, InterruptedException {
    if (!inputEnded) {
      throw failure("finished before the end of its input");
    }
    if (nextTag() != -1) {
      throw failure("went on after it had finished");
    }
    if (process.waitFor() != 0) {
      throw failure("failed after its last record: " + process.describeEnd());
    }
    process.awaitLog();
    finished = true;
  }

  private String readText() throws IOException {
    int length = readBlob();
    return new String(frame, 0, length, StandardCharsets.UTF_8);
  }

  /** Reads a blob into {@link #frame}, which grows only as bytes arrive. */
  private int readBlob() throws IOException {
    int length = frames.readInt();
    if (length < 0 || length > ByteSink.MAX_FRAME) {
      throw failure("sent a frame that claims " + length + " bytes");
    }
    for (int filled = 0; filled < length; ) {
      if (filled == frame.length) {
        frame = Arrays.copyOf(frame, Math.min(length, 2 * filled));
      }
      int count = Math.min(length, frame.length) - filled;
      frames.readFully(frame, filled, count);
      filled += count;
    }
    return length;
  }

  private void nextBlob(ByteSource blob) throws IOException {
    int start = position + 4;
    int length = start <= frameLength ? WritableComparator.readInt(frame, position) : -1;
    if (length < 0 || length > frameLength - start) {
      throw failure("sent a record that overruns its frame");
    }
    blob.reset(frame, start, length);
    position = start + length;
  }

  private IOException failure(String what) {
    return new IOException(message(what));
  }

  private String message(String what) {
    return "the Rust " + stage.label() + " worker " + what;
  }
}
