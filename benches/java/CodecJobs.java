import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;

/** Encoding records into a reused buffer, and decoding them into a reused object. */
final class CodecJobs {
  private static final int WARM_UP_ROUNDS = 300;

  private final DataOutputBuffer out = new DataOutputBuffer();
  private final DataInputBuffer in = new DataInputBuffer();
  private long sum;

  Job create(File dir, String workload, String action) throws IOException {
    Supplier<Writable> create = switch (workload) {
      case "A" -> Records.StartEnd::new;
      case "C" -> Records.Log::new;
      case "C-String" -> Records.StringLog::new;
      default -> throw new IllegalArgumentException(workload);
    };
    Writable[] records = Workloads
        .load(dir, workload.charAt(0) + ".bin", create, Workloads.CODEC_RECORDS)
        .toArray(Writable[]::new);
    Writable reused = create.get();
    int count = records.length;
    switch (action) {
      case "encode":
        return new Job(count, WARM_UP_ROUNDS, () -> encode(records), this::crc);
      case "decode":
        encode(records);
        return new Job(count, WARM_UP_ROUNDS, () -> decode(reused, count), () -> sum);
      case "object-encode":
        return new Job(count, WARM_UP_ROUNDS, () -> writeObjects(records), out::getLength);
      case "object-decode":
        writeObjects(records);
        return new Job(count, WARM_UP_ROUNDS, () -> readObjects(count), () -> sum);
      default:
        throw new IllegalArgumentException(action);
    }
  }

  private void encode(Writable[] records) throws IOException {
    out.reset();
    for (Writable record : records) record.write(out);
  }

  private void decode(Writable record, int count) throws IOException {
    in.reset(out.getData(), out.getLength());
    long total = 0;
    for (int i = 0; i < count; i++) {
      record.readFields(in);
      total += fieldSum(record);
    }
    sum = total;
  }

  private void writeObjects(Writable[] records) throws IOException {
    try (var objects = new ObjectOutputStream(out.reset())) {
      for (Writable record : records) objects.writeObject(record);
    }
  }

  private void readObjects(int count) throws IOException, ClassNotFoundException {
    in.reset(out.getData(), out.getLength());
    sum = 0;
    try (var objects = new ObjectInputStream(in)) {
      for (int i = 0; i < count; i++) sum += fieldSum(objects.readObject());
    }
  }

  private static long fieldSum(Object record) {
    if (record instanceof Records.StartEnd a) return a.start ^ a.end;
    if (record instanceof Records.Log c) {
      return c.ts + c.ip + c.status + (c.cached ? 1 : 0) + c.bytes
          + c.user.getLength() + c.url.getLength() + c.agent.getLength();
    }
    Records.StringLog c = (Records.StringLog) record;
    return c.ts + c.ip + c.status + (c.cached ? 1 : 0) + c.bytes
        + c.user.length() + c.url.length() + c.agent.length();
  }

  private long crc() {
    CRC32 crc = new CRC32();
    crc.update(out.getData(), 0, out.getLength());
    return crc.getValue();
  }
}
