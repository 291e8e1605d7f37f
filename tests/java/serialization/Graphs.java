import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamConstants;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Object streams from the JDK.
 *
 * <p>{@code samples} prints tests/data/object_streams.jsonl. {@code large} prints more in that
 * form. {@code echo} reads the objects of each line of hex, and prints them serialized again.
 */
public final class Graphs {
  static class Base implements Serializable {
    private static final long serialVersionUID = 1;
    int id = 1;
    String name = "base";
  }

  static final class Derived extends Base {
    private static final long serialVersionUID = 2;
    boolean z = true;
    byte b = -2;
    char c = '\u00e9';
    short s = -3;
    int id = 2;
    long j = Long.MIN_VALUE;
    float f = 1.5f;
    double d = Double.NaN;
    String none = null;
    transient int absent = 9;
  }

  static final class Link implements Serializable {
    private static final long serialVersionUID = 1;
    int id;
    Link next;

    Link(int id, Link next) {
      this.id = id;
      this.next = next;
    }
  }

  enum Colour {
    RED,
    GREEN {}
  }

  record Point(int x, String label) implements Serializable {}

  static final class Custom extends Base {
    private static final long serialVersionUID = 1;
    int size = 3;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(4);
      out.writeObject(this);
      out.writeUTF("end");
    }
  }

  static final class External extends Base implements Externalizable {
    private static final long serialVersionUID = 1;

    public External() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeShort(5);
      out.writeObject("inside");
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      in.readShort();
      in.readObject();
    }
  }

  static final class OmitsFields implements Serializable {
    private static final long serialVersionUID = 1;
    long count = 5;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeLong(count);
    }
  }

  static final class Handler implements InvocationHandler, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return null;
    }
  }

  interface Script {
    void run(ObjectOutputStream out) throws IOException;
  }

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "samples" -> samples();
      case "large" -> large();
      case "echo" -> echo();
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static void samples() throws IOException {
    objects("hierarchy", new Derived());
    Link ring = new Link(1, new Link(2, null));
    ring.next.next = ring;
    objects("ring", ring);
    Object[] shared = {"a", "a", new String("a"), null, null};
    shared[4] = shared;
    objects("shared", (Object) shared);
    Object[] arrays = {
      new boolean[] {true, false}, new byte[] {-1}, new char[] {'\ud800'}, new short[] {-2},
      new int[] {1, -1}, new long[] {1L << 40}, new float[] {-0f}, new double[] {0.5},
      new int[][] {{}, null}
    };
    objects("arrays", (Object) arrays);
    objects("enums", Colour.RED, Colour.GREEN, Colour.RED);
    objects("custom", new Custom());
    objects("external", new External());
    objects("record", new Point(1, "\0\ud83d\ude00"));
    objects("classes", Object.class, int[].class, ObjectStreamClass.lookup(Link.class), ring);
    Class<?>[] interfaces = {Runnable.class};
    objects("proxy", Proxy.newProxyInstance(null, interfaces, new Handler()));
    objects("list", new ArrayList<>(List.of(1, "two")));
    script("primitives", out -> {
      out.writeInt(1);
      out.writeObject("between");
      out.writeUTF("x");
      out.writeBoolean(true);
    });
    script("reset", out -> {
      out.writeObject(ring);
      out.reset();
      out.writeObject("shifts the handles");
      out.writeObject(ring);
    });
    objects("refused: omits fields", (Object) new Object[] {new OmitsFields()});
    objects("refused: half a pair", "\ud800");
    script("refused: protocol 1", out -> {
      out.useProtocolVersion(ObjectStreamConstants.PROTOCOL_VERSION_1);
      out.writeObject(new External());
    });
  }

  private static void large() throws IOException {
    Map<String, Object> map = Map.of("k", new Date(-1));
    objects("maps", new HashMap<>(map), new TreeMap<>(map), new ConcurrentHashMap<>(map), map);
    objects("collections", new LinkedList<>(List.of(1L, 2.0)), EnumSet.of(Colour.GREEN));
    objects("values", new BigDecimal("-1.5e40"), LocalDate.of(2001, 2, 3), new StringBuilder("b"));
    objects("exception", new IllegalStateException("outer", new IOException("inner")));
    Link chain = null;
    for (int i = 0; i < 500; i++) {
      chain = new Link(i, chain);
    }
    objects("chain", chain);
    script("blocks", out -> {
      out.write(new byte[1023]);
      out.writeLong(-1);
      out.write(new byte[2300]);
    });
    script("refused: aborted", out -> {
      try {
        out.writeObject(new Object[] {new Object()});
      } catch (IOException expected) {
        // The stream now holds the exception.
      }
    });
  }

  private static void echo() throws Exception {
    var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = lines.readLine()) != null; ) {
      List<Object> objects = new ArrayList<>();
      var bytes = new ByteArrayInputStream(HexFormat.of().parseHex(line));
      try (var in = new ObjectInputStream(bytes)) {
        while (bytes.available() > 0) {
          objects.add(in.readObject());
        }
      }
      objects("echo", objects.toArray());
    }
  }

  private static void objects(String name, Object... objects) throws IOException {
    script(name, out -> {
      for (Object object : objects) {
        out.writeObject(object);
      }
    });
  }

  private static void script(String name, Script script) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      script.run(out);
    }
    String hex = HexFormat.of().formatHex(bytes.toByteArray());
    System.out.println("{\"name\":\"" + name + "\",\"hex\":\"" + hex + "\"}");
  }
}
