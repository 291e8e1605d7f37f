import java.util.Objects;

/** Prints the hash codes of one key, in the styles that people and their IDEs write. */
public final class Hashes {
  private enum Kind { CLICK, PAGE_VIEW, ÜBERGRÖSSE_𐐀 }

  private Hashes() {}

  public static void main(String[] args) {
    String user = "zoë";
    long time = -1234567890123L;
    Kind kind = Kind.PAGE_VIEW;

    for (Kind each : Kind.values()) {
      System.out.println(each.ordinal());
      System.out.println(each.name().hashCode());
    }

    int intellij = user.hashCode();
    intellij = 31 * intellij + (int) (time ^ (time >>> 32));
    intellij = 31 * intellij + kind.ordinal();
    System.out.println(intellij);

    int eclipse = 1;
    eclipse = 31 * eclipse + kind.name().hashCode();
    eclipse = 31 * eclipse + (int) (time ^ (time >>> 32));
    eclipse = 31 * eclipse + user.hashCode();
    System.out.println(eclipse);

    System.out.println(163 * Long.hashCode(time) + user.hashCode());
    System.out.println(Objects.hash(user));
    System.out.println(Objects.hash(user, time, kind.name()));
    System.out.println(Objects.hash(kind.name(), time));
  }
}
