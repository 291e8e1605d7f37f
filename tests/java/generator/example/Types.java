package example;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.CompressedWritable;
import org.apache.hadoop.io.GenericWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.TwoDArrayWritable;
import org.apache.hadoop.io.VersionedWritable;
import org.apache.hadoop.io.Writable;

/** Small concrete classes for Hadoop's abstract or element-typed Writables. */
public final class Types {
  private Types() {}

  public enum Color {
    RED,
    GREEN,
    BLUE
  }

  public static class Ints extends ArrayWritable {
    public Ints() {
      super(IntWritable.class);
    }
  }

  public static class Grid extends TwoDArrayWritable {
    public Grid() {
      super(IntWritable.class);
    }
  }

  public static class Choice extends GenericWritable {
    @Override
    @SuppressWarnings("unchecked")
    protected Class<? extends Writable>[] getTypes() {
      Class<?>[] types = {IntWritable.class, Text.class, NullWritable.class};
      return (Class<? extends Writable>[]) types;
    }
  }

  public static class Version3 extends VersionedWritable {
    public int number;

    @Override
    public byte getVersion() {
      return 3;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      super.write(out);
      out.writeInt(number);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      super.readFields(in);
      number = in.readInt();
    }
  }

  public static class Packed extends CompressedWritable {
    public String text = "";

    @Override
    protected void writeCompressed(DataOutput out) throws IOException {
      Text.writeString(out, text);
    }

    @Override
    protected void readFieldsCompressed(DataInput in) throws IOException {
      text = Text.readString(in);
    }
  }
}
