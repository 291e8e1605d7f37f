package cases;

import java.io.*;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.*;

/** Keys whose order or hash a job can change. */
@SuppressWarnings("overrides")
public final class Settings {
  abstract static class Id<T extends Id<T>> implements WritableComparable<T> {
    int id;
    public void readFields(DataInput in) throws IOException { id = in.readInt(); }
    public void write(DataOutput out) throws IOException { out.writeInt(id); }
    public int hashCode() { return id; }
    boolean descends() { return false; }
    public int compareTo(T o) { return descends() ? Integer.compare(o.id, id) : Integer.compare(id, o.id); }
  }

  static void setUp() { ByNestmate.descends = true; }

  public static class ByNestmate extends Id<ByNestmate> {
    private static boolean descends;
    boolean descends() { return descends; }
  }

  public static class ByPackage extends Id<ByPackage> {
    static String direction = "up";
    boolean descends() { return direction.equals("down"); }
  }

  public static class ByDictionary extends Id<ByDictionary> {
    private static final Set<String> OPTIONS = new HashSet<>();
    public static void enable(String option) { OPTIONS.add(option); }
    boolean descends() { return OPTIONS.contains("down"); }
  }

  public static class BySingleton extends Id<BySingleton> {
    static class Options {
      private boolean descends;
      void descend() { descends = true; }
    }
    static final Options OPTIONS = new Options();
    boolean descends() { return OPTIONS.descends; }
  }

  public static class ByComparator extends Id<ByComparator> {
    static {
      WritableComparator.define(ByComparator.class, new WritableComparator(ByComparator.class) {
        boolean descends;
        public void setConf(Configuration conf) { descends = conf != null && conf.getBoolean("down", false); }
        public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
          int order = Integer.compare(readInt(b1, s1), readInt(b2, s2));
          return descends ? -order : order;
        }
      });
    }
  }

  /** Hadoop sorts keys that it has read, and partitions the mapper's own. */
  public static class HashOfSetter extends Id<HashOfSetter> {
    private int hash;
    public void set(int id) { this.id = id; hash = 31 * id; }
    public int hashCode() { return hash; }
  }
}
