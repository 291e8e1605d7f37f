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

  public static class JoinTags extends Words<JoinTags> {
    int is(String tag) { return right.toString().equals(tag) ? 1 : 0; }
    public int compareTo(JoinTags o) {
      int order = left.compareTo(o.left);
      return order != 0 ? order : is("order") * o.is("user") - is("user") * o.is("order");
    }
  }

  public static class GrandTotal extends Words<GrandTotal> {
    boolean isTotal() { return left.toString().equals("*") && right.toString().equals("*"); }
    public int compareTo(GrandTotal o) { return isTotal() != o.isTotal() ? (isTotal() ? -1 : 1) : plainly(o); }
  }

  public static class Fallback implements WritableComparable<Fallback> {
    String id = "", mail = "", name = "";
    public void readFields(DataInput in) throws IOException { id = in.readUTF(); mail = in.readUTF(); name = in.readUTF(); }
    public void write(DataOutput out) throws IOException { out.writeUTF(id); out.writeUTF(mail); out.writeUTF(name); }
    public int hashCode() { return id.hashCode(); }
    public int compareTo(Fallback o) {
      int order = id.equals(o.id) ? mail.compareTo(o.mail) : id.compareTo(o.id);
      return order == 0 && id.isEmpty() && mail.isEmpty() ? name.compareTo(o.name) : order;
    }
  }

  enum Day { MON, TUE, WED, THU, FRI, SAT, SUN }

  public static class NoSundayShifts implements WritableComparable<NoSundayShifts> {
    Day day = Day.MON; String shift = "";
    public void readFields(DataInput in) throws IOException { day = Day.values()[in.readByte()]; shift = in.readUTF(); }
    public void write(DataOutput out) throws IOException { out.writeByte(day.ordinal()); out.writeUTF(shift); }
    public int hashCode() { return day.ordinal(); }
    public int compareTo(NoSundayShifts o) {
      return day != o.day || day == Day.SUN ? day.compareTo(o.day) : shift.compareTo(o.shift);
    }
  }

  public static class LaterWordsFold implements WritableComparable<LaterWordsFold> {
    String[] words = {};
    public void readFields(DataInput in) throws IOException {
      words = new String[in.readInt()];
      for (int i = 0; i < words.length; i++) words[i] = in.readUTF();
    }
    public void write(DataOutput out) throws IOException {
      out.writeInt(words.length);
      for (String word : words) out.writeUTF(word);
    }
    public int hashCode() { return java.util.Arrays.hashCode(words); }
    public int compareTo(LaterWordsFold o) {
      for (int i = 0; i < words.length && i < o.words.length; i++) {
        int order = i == 0 ? words[i].compareTo(o.words[i]) : words[i].compareToIgnoreCase(o.words[i]);
        if (order != 0) return order;
      }
      return Integer.compare(words.length, o.words.length);
    }
  }

  public static class Backwards implements WritableComparable<Backwards> {
    String[] words = {"", "", ""};
    public void readFields(DataInput in) throws IOException { for (int i = 0; i < 3; i++) words[i] = in.readUTF(); }
    public void write(DataOutput out) throws IOException { for (String word : words) out.writeUTF(word); }
    public int hashCode() { return java.util.Arrays.hashCode(words); }
    public int compareTo(Backwards o) {
      for (int i = 2; i > 0; i--) if (!words[i].equals(o.words[i])) return words[i].compareTo(o.words[i]);
      return words[0].compareTo(o.words[0]);
    }
  }

  /** Its comparator reads only the low byte of a length. */
  public static class ShortNames implements WritableComparable<ShortNames> {
    String name = ""; int id;
    public void readFields(DataInput in) throws IOException { name = in.readUTF(); id = in.readInt(); }
    public void write(DataOutput out) throws IOException { out.writeUTF(name); out.writeInt(id); }
    public int hashCode() { return id; }
    public int compareTo(ShortNames o) { return Integer.compare(id, o.id); }
    static {
      WritableComparator.define(ShortNames.class, new WritableComparator(ShortNames.class) {
        int id(byte[] bytes, int start) { return readInt(bytes, start + 2 + (bytes[start + 1] & 0xff)); }
        public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
          return Integer.compare(id(b1, s1), id(b2, s2));
        }
      });
    }
  }

  public static class Renamed implements WritableComparable<Renamed> {
    String country = "";
    public void readFields(DataInput in) throws IOException {
      country = in.readUTF();
      if (country.equals("UK")) country = "GB";
    }
    public void write(DataOutput out) throws IOException { out.writeUTF(country); }
    public int hashCode() { return country.hashCode(); }
    public int compareTo(Renamed o) { return country.compareTo(o.country); }
  }

  public static class Unquoted extends Words<Unquoted> {
    Text inside() {
      byte[] bytes = left.getBytes();
      int last = left.getLength() - 1;
      if (last < 1 || bytes[0] != '"' || bytes[last] != '"') return left;
      Text inside = new Text();
      inside.set(bytes, 1, last - 1);
      return inside;
    }
    public int compareTo(Unquoted o) { return inside().compareTo(o.inside()); }
  }

  public static class NoLeastHash extends Words<NoLeastHash> {
    public int compareTo(NoLeastHash o) { return left.toString().compareTo(o.left.toString()); }
    public int hashCode() {
      int hash = left.toString().hashCode();
      return hash == Integer.MIN_VALUE ? 0 : hash;
    }
  }
}
