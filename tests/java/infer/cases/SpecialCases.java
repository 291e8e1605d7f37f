package cases;

import java.io.*;
import java.math.BigInteger;
import org.apache.hadoop.io.*;

/** Keys that go field by field for all records but a few. */
@SuppressWarnings("overrides")
public final class SpecialCases {
  abstract static class Words<T extends Words<T>> implements WritableComparable<T> {
    Text left = new Text(), right = new Text();
    public void readFields(DataInput in) throws IOException { left.readFields(in); right.readFields(in); }
    public void write(DataOutput out) throws IOException { left.write(out); right.write(out); }
    public int hashCode() { return left.hashCode(); }
    int plainly(T o) { return left.equals(o.left) ? right.compareTo(o.right) : left.compareTo(o.left); }
  }

  /** The total of a word comes before its pairs. */
  abstract static class TotalFirst<T extends TotalFirst<T>> extends Words<T> {
    abstract boolean isTotal();
    public int compareTo(T o) {
      return left.equals(o.left) && isTotal() != o.isTotal() ? (isTotal() ? -1 : 1) : plainly(o);
    }
  }

  public static class Star extends TotalFirst<Star> {
    boolean isTotal() { return right.toString().equals("*"); }
  }

  public static class StaticStar extends TotalFirst<StaticStar> {
    static final Text STAR = new Text("*");
    boolean isTotal() { return right.equals(STAR); }
  }

  public static class OwnStar extends TotalFirst<OwnStar> {
    final Text star = new Text("*");
    boolean isTotal() { return right.equals(star); }
  }

  public static class StarByte extends TotalFirst<StarByte> {
    boolean isTotal() { return right.getLength() > 0 && right.getBytes()[0] == '*'; }
  }

  public static class Header extends TotalFirst<Header> {
    boolean isTotal() {
      switch (right.toString()) {
        case "header": return true;
        default: return false;
      }
    }
  }

  public static class Wildcard extends Words<Wildcard> {
    public int compareTo(Wildcard o) {
      return left.equals(o.left) && left.toString().equals("ALL") ? 0 : plainly(o);
    }
  }

  public static class Friends extends Words<Friends> {
    Text low() { return left.compareTo(right) <= 0 ? left : right; }
    Text high() { return left.compareTo(right) <= 0 ? right : left; }
    public int compareTo(Friends o) {
      return low().equals(o.low()) ? high().compareTo(o.high()) : low().compareTo(o.low());
    }
  }

  public static class LoopsLast extends Words<LoopsLast> {
    public int compareTo(LoopsLast o) {
      int order = Boolean.compare(left.equals(right), o.left.equals(o.right));
      return order != 0 ? order : plainly(o);
    }
  }

  /** No symbol stands for the kind, as it decides what is read. */
  abstract static class Kinded<T extends Kinded<T>> implements WritableComparable<T> {
    int kind; String name = "";
    public void readFields(DataInput in) throws IOException {
      kind = in.readInt();
      name = kind > 0 ? in.readUTF() : "";
    }
    public void write(DataOutput out) throws IOException {
      out.writeInt(kind);
      if (kind > 0) out.writeUTF(name);
    }
    public int hashCode() { return kind; }
    abstract boolean hasName();
    public int compareTo(T o) {
      return kind != o.kind ? Integer.compare(kind, o.kind) : hasName() ? name.compareTo(o.name) : 0;
    }
  }

  public static class AllKinds extends Kinded<AllKinds> {
    boolean hasName() { return true; }
  }

  public static class ButErrors extends Kinded<ButErrors> {
    boolean hasName() { return kind < 400 || kind >= 500; }
  }

  public static class ButTwoKinds extends Kinded<ButTwoKinds> {
    boolean hasName() {
      switch (kind) {
        case 50: case 2001: return false;
        default: return true;
      }
    }
  }

  public static class LowBits implements WritableComparable<LowBits> {
    BigInteger id = BigInteger.ZERO;
    public void readFields(DataInput in) throws IOException { id = new BigInteger(in.readUTF()); }
    public void write(DataOutput out) throws IOException { out.writeUTF(id.toString()); }
    public int compareTo(LowBits o) { return Long.compare(id.longValue(), o.id.longValue()); }
    public int hashCode() { return id.hashCode(); }
  }
}
