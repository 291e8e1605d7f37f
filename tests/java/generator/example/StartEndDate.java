package example;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Date;
import org.apache.hadoop.io.WritableComparable;

/** A hand-written composite key. It registers no raw comparator. */
public class StartEndDate implements WritableComparable<StartEndDate> {
  public Date start;
  public Date end;

  public StartEndDate() {
    this(0, 0);
  }

  public StartEndDate(long startMillis, long endMillis) {
    start = new Date(startMillis);
    end = new Date(endMillis);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(start.getTime());
    out.writeLong(end.getTime());
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    start = new Date(in.readLong());
    end = new Date(in.readLong());
  }

  @Override
  public int compareTo(StartEndDate other) {
    int order = start.compareTo(other.start);
    return order != 0 ? order : end.compareTo(other.end);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof StartEndDate that && start.equals(that.start) && end.equals(that.end);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * 17 + start.hashCode()) + end.hashCode();
  }

  @Override
  public String toString() {
    return start.getTime() + ".." + end.getTime();
  }
}
