package oracle;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** A file of one JSON object a line. A Long becomes a string, and a byte array becomes hex. */
final class JsonLines implements Closeable {
  private final BufferedWriter writer;

  JsonLines(File folder, String name) throws IOException {
    writer = Files.newBufferedWriter(new File(folder, name).toPath());
  }

  /** An object from names and values in turn. */
  static Map<String, Object> object(Object... namesAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      object.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return object;
  }

  /** The result of a call, or "error:" and the name of what it threw. */
  static Object resultOrError(Callable<Object> call) {
    try {
      return call.call();
    } catch (Exception e) {
      return "error:" + e.getClass().getSimpleName();
    }
  }

  void add(Object... namesAndValues) throws IOException {
    addObject(object(namesAndValues));
  }

  void addObject(Map<String, Object> object) throws IOException {
    writer.write(json(object));
    writer.write('\n');
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }

  private static String json(Object value) {
    if (value == null || value instanceof Integer || value instanceof Boolean) {
      return String.valueOf(value);
    }
    if (value instanceof byte[] bytes) {
      return quote(HexFormat.of().formatHex(bytes));
    }
    if (value instanceof int[] numbers) {
      return json(Arrays.stream(numbers).boxed().toList());
    }
    if (value instanceof Object[] items) {
      return json(Arrays.asList(items));
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(JsonLines::json).collect(Collectors.joining(",", "[", "]"));
    }
    if (value instanceof Map<?, ?> object) {
      StringJoiner members = new StringJoiner(",", "{", "}");
      object.forEach((name, member) -> members.add(json(name) + ":" + json(member)));
      return members.toString();
    }
    return quote(value.toString());
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (c == '"' || c == '\\') {
        quoted.append('\\').append(c);
      } else if (c < ' ' || c > '~') {
        quoted.append(String.format("\\u%04x", (int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
