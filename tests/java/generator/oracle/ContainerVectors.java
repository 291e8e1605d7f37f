package oracle;

import static oracle.Edges.MIN;
import static oracle.JsonLines.object;
import static oracle.Writables.encode;
import static oracle.Writables.input;
import static oracle.Writables.unhex;
import static oracle.Writables.written;

import example.StartEndDate;
import example.Types.Choice;
import example.Types.Color;
import example.Types.Grid;
import example.Types.Packed;
import example.Types.Version3;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.AbstractMapWritable;
import org.apache.hadoop.io.ArrayPrimitiveWritable;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.EnumSetWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.SortedMapWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;

/** Writes containers.jsonl: the Writables that hold other values. */
final class ContainerVectors {
  private final JsonLines lines;

  private ContainerVectors(JsonLines lines) {
    this.lines = lines;
  }

  static void write(File folder) throws IOException {
    try (JsonLines lines = new JsonLines(folder, "containers.jsonl")) {
      ContainerVectors vectors = new ContainerVectors(lines);
      vectors.arrays();
      vectors.primitiveArrays();
      vectors.maps();
      vectors.enumSets();
      vectors.genericWritables();
      vectors.objectWritables();
      vectors.baseClasses();
    }
  }

  private void add(String type, Object value, Writable container) throws IOException {
    byte[] bytes = encode(container);
    Map<String, Object> row = object("type", type, "value", value, "hex", bytes);
    if (container instanceof AbstractMapWritable) {
      Writable read = Writables.decode(container.getClass(), input(bytes));
      row.put("hash", container.hashCode());
      row.put("eq_after_read", read.equals(container));
    }
    boolean showsAnAddress = container.toString().matches("(?s).*@[0-9a-f]+.*");
    if (!showsAnAddress) {
      row.put("string", container.toString());
    }
    lines.addObject(row);
  }

  private void arrays() throws IOException {
    for (int[] items : new int[][] {{}, {1}, {1, -1, 300}}) {
      add("ArrayWritable<IntWritable>", items, new ArrayWritable(IntWritable.class, ints(items)));
    }
    for (int[][] rows : new int[][][] {{}, {{}}, {{1, 2}, {}, {3}}}) {
      Grid grid = new Grid();
      grid.set(Arrays.stream(rows).map(ContainerVectors::ints).toArray(Writable[][]::new));
      add("TwoDArrayWritable<IntWritable>", rows, grid);
    }
  }

  private void primitiveArrays() throws IOException {
    addPrimitives(new boolean[] {true, false}, true, false);
    addPrimitives(new byte[] {1, -1}, 1, -1);
    addPrimitives(new char[] {'A', 0xffff}, 65, 65535);
    addPrimitives(new short[] {1, -1}, 1, -1);
    addPrimitives(new int[0]);
    addPrimitives(new int[] {1, -1}, 1, -1);
    addPrimitives(new long[] {1, MIN}, 1L, MIN);
    addPrimitives(new float[] {1, Float.intBitsToFloat(0xffc00001)}, "3f800000", "ffc00001");
    addPrimitives(new double[] {-0.0}, "8000000000000000");
  }

  private void addPrimitives(Object array, Object... spelled) throws IOException {
    String type = "ArrayPrimitiveWritable<" + array.getClass().getComponentType() + ">";
    add(type, spelled, new ArrayPrimitiveWritable(array));
  }

  private void maps() throws IOException {
    addMaps(Map.<Text, Writable>of());

    MapWritable inner = new MapWritable();
    inner.put(new Text("d"), new DoubleWritable(1));
    List<Writable> values =
        List.of(
            new BooleanWritable(true), new BytesWritable(unhex("ff")), new FloatWritable(1),
            new IntWritable(1), new LongWritable(-1), inner, MD5Hash.digest(""), NullWritable.get(),
            new Text("v"), new VIntWritable(200), new VLongWritable(-200), new DoubleWritable(1),
            new ShortWritable((short) 1), new ByteWritable((byte) 1), new StartEndDate(-1, 1));
    for (Writable value : values) {
      addMaps(Map.of(new Text("k"), value));
    }

    Map<ShortWritable, Writable> classesWithoutIds = new LinkedHashMap<>();
    classesWithoutIds.put(new ShortWritable((short) 2), new DoubleWritable(1));
    classesWithoutIds.put(new ShortWritable((short) 1), new ByteWritable((byte) 3));
    addMaps(classesWithoutIds);

    Map<Text, Writable> fruit = new LinkedHashMap<>();
    for (String name : List.of("pear", "apple", "fig", "kiwi", "lime", "plum", "date")) {
      fruit.put(new Text(name), new IntWritable(name.length()));
    }
    addMaps(fruit);
  }

  private <K extends WritableComparable<? super K>> void addMaps(Map<K, Writable> entries)
      throws IOException {
    MapWritable hashed = new MapWritable();
    SortedMapWritable<K> sorted = new SortedMapWritable<>();
    entries.forEach(hashed::put);
    entries.forEach(sorted::put);
    add("MapWritable", typedEntries(entries), hashed);
    add("SortedMapWritable", typedEntries(entries), sorted);
  }

  private void enumSets() throws IOException {
    List<EnumSet<Color>> sets =
        Arrays.asList(
            null,
            EnumSet.noneOf(Color.class),
            EnumSet.of(Color.GREEN),
            EnumSet.of(Color.BLUE, Color.RED));
    for (EnumSet<Color> set : sets) {
      EnumSetWritable<Color> writable = new EnumSetWritable<>(set, Color.class);
      writable.setConf(Hadoop.conf());
      add("EnumSetWritable<example.Types$Color>", set, writable);
    }
  }

  private void genericWritables() throws IOException {
    for (Writable value : List.of(new IntWritable(5), new Text("x"), NullWritable.get())) {
      Choice choice = new Choice();
      choice.set(value);
      add("GenericWritable[IntWritable,Text,NullWritable]", typed(value), choice);
    }
  }

  private void objectWritables() throws IOException {
    Text text = new Text("x");
    addObject(boolean.class, true, true);
    addObject(byte.class, (byte) -1, -1);
    addObject(char.class, 'A', 65);
    addObject(short.class, (short) -2, -2);
    addObject(int.class, 7, 7);
    addObject(long.class, 7L, 7L);
    addObject(float.class, 1f, "3f800000");
    addObject(double.class, 1d, "3ff0000000000000");
    addObject(void.class, null, null);
    addObject(String.class, "a\0\ud83d\ude00", "a\0\ud83d\ude00");
    addObject(String.class, null, null);
    addObject(Color.class, Color.BLUE, "BLUE");
    addObject(Text.class, text, typed(text));
    addObject(Text.class, null, null);
    addObject(Writable.class, new IntWritable(1), typed(new IntWritable(1)));
    addObject(int[].class, new int[] {1, 2}, List.of(1, 2));
    addObject(String[].class, new String[] {"a", null}, Arrays.asList("a", null));
    addObject(Text[].class, new Text[] {text}, List.of(typed(text)));

    int[] numbers = {1, 2};
    byte[] compact =
        written(out -> ObjectWritable.writeObject(out, numbers, int[].class, Hadoop.conf(), true));
    lines.add("type", "ObjectWritable/compact", "declared", "[I", "value", numbers, "hex", compact);
  }

  private void addObject(Class<?> declared, Object instance, Object spelled) throws IOException {
    lines.add(
        "type", "ObjectWritable",
        "declared", declared.getName(),
        "value", spelled,
        "hex", encode(new ObjectWritable(declared, instance)));
  }

  private void baseClasses() throws IOException {
    Version3 versioned = new Version3();
    versioned.number = 9;
    add("VersionedWritable(version 3, one int)", versioned.number, versioned);
    Packed packed = new Packed();
    packed.text = "hello hello hello hello";
    add("CompressedWritable(one Text)", packed.text, packed);
  }

  private static Writable[] ints(int[] numbers) {
    return Arrays.stream(numbers).mapToObj(IntWritable::new).toArray(Writable[]::new);
  }

  private static Object typed(Writable writable) {
    Object value =
        writable instanceof MapWritable map ? typedEntries(map) : Writables.value(writable);
    return object("type", writable.getClass().getSimpleName(), "value", value);
  }

  private static List<Object> typedEntries(Map<? extends Writable, Writable> map) {
    List<Object> entries = new ArrayList<>();
    map.forEach((key, value) -> entries.add(List.of(typed(key), typed(value))));
    return entries;
  }
}
