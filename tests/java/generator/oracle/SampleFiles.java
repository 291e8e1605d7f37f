package oracle;

import static oracle.Hadoop.compression;
import static oracle.Hadoop.uncompressed;
import static oracle.Writables.written;

import example.StartEndDate;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.ArrayFile;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.SetFile;
import org.apache.hadoop.io.Text;

/** Writes the sample files with Hadoop's writers, and lists each in the manifest. */
final class SampleFiles {
  private static final List<String> COMPRESSED_LAYOUTS = List.of("record", "block");
  private static final SequenceFile.Writer.Option APPEND = SequenceFile.Writer.appendIfExists(true);

  private final File folder;
  private final Manifest manifest;

  private SampleFiles(File folder, Manifest manifest) {
    this.folder = folder;
    this.manifest = manifest;
  }

  static void write(File folder, File scratch) throws Exception {
    FileUtil.fullyDelete(folder);
    Files.createDirectories(folder.toPath());
    try (Manifest manifest = new Manifest(folder)) {
      SampleFiles files = new SampleFiles(folder, manifest);
      files.everyCodec();
      for (String layout : List.of("none", "record", "block")) {
        files.layoutEdges(layout);
      }
      files.trailingSync();
      files.emptyValues();
      files.metadata();
      files.defaultSyncInterval();
      files.periods(scratch);
      files.mapFiles();
      files.mapFileRelatives();
      files.cutPoints();
      files.handMadeHeaders();
    }
  }

  private void everyCodec() throws Exception {
    standardRecords("none.seq", 0, 300, uncompressed());
    manifest.add("none.seq", "the 300 standard records");
    for (String layout : COMPRESSED_LAYOUTS) {
      for (String codec : Hadoop.CODECS.keySet()) {
        String name = layout + "-" + codec + ".seq";
        standardRecords(name, 0, 300, compression(layout, codec));
        manifest.add(name, "the 300 standard records");
        if (!codec.equals("deflate")) {
          bigValues("big-" + name, layout, codec);
        }
      }
    }
  }

  private void bigValues(String name, String layout, String codec) throws Exception {
    // bzip2 needs more input, and no long runs in it, to fill more than one block.
    boolean bzip2 = codec.equals("bzip2");
    int[] sizes = {0, 10, 300000, 5, bzip2 ? 1000000 : 700000, 218418, 261096, 3};
    try (var writer =
        withDefaults(name, IntWritable.class, BytesWritable.class, compression(layout, codec))) {
      for (int i = 0; i < sizes.length; i++) {
        byte[] value = new byte[sizes[i]];
        for (int at = 0; at < value.length; at++) {
          value[at] = (byte) (bzip2 ? at % 251 + at / 5003 : at / 4096 + i);
        }
        writer.append(new IntWritable(i), new BytesWritable(value));
      }
    }
    manifest.add(name, "values larger than the codec buffer; default settings");
  }

  private void layoutEdges(String layout) throws Exception {
    var compression = compression(layout, "default");

    String name = "header-only-" + layout + ".seq";
    withSmallBlocks(name, Text.class, Text.class, compression).close();
    manifest.add(name, "no records");

    name = "appended-" + layout + ".seq";
    standardRecords(name, 0, 100, compression);
    standardRecords(name, 100, 300, compression, APPEND);
    manifest.add(name, "the 300 standard records: 100, closed, reopened, 200 more");

    name = "java-serialization-" + layout + ".seq";
    try (var writer = withSmallBlocks(name, String.class, Long.class, compression)) {
      for (int i = 0; i < 100; i++) {
        writer.append(i == 7 ? "\0\u00e9\ud83d\ude00" : "key" + i, (i - 50) * 1000000007L);
      }
    }
    manifest.add(
        name,
        "JavaSerialization: key i is \"key\"+i (but key 7 is U+0000 U+00E9 U+1F600),"
            + " value (i-50)*1000000007");
  }

  private void trailingSync() throws Exception {
    String name = "trailing-sync.seq";
    standardRecords(name, 0, 300, uncompressed());
    standardRecords(name, 300, 300, uncompressed(), APPEND);
    manifest.add(
        name, "the 300 standard records, then reopened and closed: ends with a sync entry");
  }

  private void emptyValues() throws Exception {
    NullWritable nothing = NullWritable.get();
    for (String layout : COMPRESSED_LAYOUTS) {
      for (String codec : List.of("default", "gzip", "bzip2", "snappy", "lz4")) {
        String name = "null-values-" + layout + "-" + codec + ".seq";
        var option = compression(layout, codec);
        try (var writer = withSmallBlocks(name, IntWritable.class, NullWritable.class, option)) {
          for (int i = 0; i < 5; i++) {
            writer.append(new IntWritable(i), nothing);
          }
        }
        manifest.add(name, "zero-length values, so the codec sees empty input");
      }
    }
    try (var writer =
        withSmallBlocks("null-null.seq", NullWritable.class, NullWritable.class, uncompressed())) {
      for (int i = 0; i < 5; i++) {
        writer.append(nothing, nothing);
      }
    }
    manifest.add("null-null.seq", "zero-length keys and values");
  }

  private void metadata() throws Exception {
    SequenceFile.Metadata metadata = new SequenceFile.Metadata();
    Map.of("zeta", "last?", "\ud83d\ude00", "astral", "\uffff", "bmp", "alpha", "", "", "empty key")
        .forEach((key, value) -> metadata.set(new Text(key), new Text(value)));
    standardRecords("metadata.seq", 0, 10, uncompressed(), SequenceFile.Writer.metadata(metadata));
    manifest.add("metadata.seq", "the first 10 standard records");
  }

  private void defaultSyncInterval() throws Exception {
    String name = "default-sync-interval.seq";
    try (var writer = withDefaults(name, LongWritable.class, Text.class, uncompressed())) {
      for (int i = 0; i < 1000; i++) {
        writer.append(new LongWritable(i), new Text("x".repeat(200)));
      }
    }
    manifest.add(name, "default settings");
  }

  private void periods(File scratch) throws Exception {
    String name = "start-end-date.seq";
    Random random = new Random(3);
    try (var writer = withSmallBlocks(name, StartEndDate.class, Text.class, uncompressed())) {
      StartEndDate key = null;
      for (int i = 0; i < 5000; i++) {
        long start = (random.nextInt(1200) - 600) * 37L * 86400000L;
        boolean repeatKey = i % 25 == 24;
        if (!repeatKey) {
          long duration = i % 3 == 0 ? random.nextInt(1000) : random.nextLong(1L << 36);
          key = new StartEndDate(start, start + duration);
        }
        writer.append(key, new Text("r" + i));
      }
    }
    manifest.add(
        name, "unsorted; starts from 1909 to 2030; repeated starts and repeated whole keys");

    Configuration conf = Hadoop.conf();
    conf.set("hadoop.tmp.dir", scratch.getPath());
    new SequenceFile.Sorter(FileSystem.get(conf), StartEndDate.class, Text.class, conf)
        .sort(path(name), path("start-end-date-sorted.seq"));
    manifest.add("start-end-date-sorted.seq", name + " after SequenceFile.Sorter");
  }

  private void mapFiles() throws Exception {
    for (String layout : List.of("none", "block")) {
      String name = "mapfile-" + layout;
      try (var writer =
          new MapFile.Writer(
              Hadoop.smallBlocks(),
              path(name),
              MapFile.Writer.keyClass(Text.class),
              MapFile.Writer.valueClass(IntWritable.class),
              compression(layout, "snappy"))) {
        evenKeys(writer, "key%05d", 1000);
      }
      manifest.addMapFile(name, "MapFile: key i is \"key\" + 2i in five digits, value i");
    }
  }

  private void mapFileRelatives() throws Exception {
    Configuration conf = Hadoop.smallBlocks();
    FileSystem disk = FileSystem.get(conf);
    String set = path("setfile").toString();
    try (var writer =
        new SetFile.Writer(conf, disk, set, IntWritable.class, CompressionType.NONE)) {
      for (int i = -150; i < 150; i++) {
        writer.append(new IntWritable(3 * i));
      }
    }
    manifest.addMapFile("setfile", "SetFile: multiples of 3 from -450 to 447");

    try (var writer = new ArrayFile.Writer(conf, disk, path("arrayfile").toString(), Text.class)) {
      for (int i = 0; i < 300; i++) {
        writer.append(new Text("item" + i));
      }
    }
    manifest.addMapFile("arrayfile", "ArrayFile: element i is \"item\"+i; default compression");

    conf.setInt("io.mapfile.bloom.size", 100);
    try (var writer =
        new BloomMapFile.Writer(
            conf,
            path("bloommapfile"),
            MapFile.Writer.keyClass(Text.class),
            MapFile.Writer.valueClass(IntWritable.class),
            uncompressed())) {
      evenKeys(writer, "key%05d\u00e9", 250);
    }
    manifest.addMapFile(
        "bloommapfile",
        "BloomMapFile, io.mapfile.bloom.size=100: key i is \"key\" + 2i in five digits + U+00E9,"
            + " value i");
  }

  private static void evenKeys(MapFile.Writer writer, String format, int count) throws IOException {
    for (int i = 0; i < count; i++) {
      writer.append(new Text(String.format(Locale.ROOT, format, 2 * i)), new IntWritable(i));
    }
  }

  private void cutPoints() throws Exception {
    var option = compression("record", "default");
    try (var writer = withDefaults("partitions.seq", Text.class, NullWritable.class, option)) {
      for (String cut : List.of("g", "n", "t")) {
        writer.append(new Text(cut), NullWritable.get());
      }
    }
    manifest.add("partitions.seq", "TotalOrderPartitioner cut points g, n, t (4 reducers)");
  }

  /** Hadoop still reads these headers, but no longer writes them. */
  private void handMadeHeaders() throws Exception {
    for (int version : new int[] {4, 5}) {
      for (String source : List.of("none.seq", "record-default.seq", "block-default.seq")) {
        String name = "v" + version + "-" + source;
        replaceHeader(source, name, version, IntWritable.class.getName(), Text.class.getName());
        manifest.add(name, "HAND-MADE version " + version + " header on the body of " + source);
      }
    }
    String name = "alias-names.seq";
    try (var writer = withDefaults(name, LongWritable.class, NullWritable.class, uncompressed())) {
      for (int i = 0; i < 5; i++) {
        writer.append(new LongWritable(i), NullWritable.get());
      }
    }
    replaceHeader(name, name, 6, "long", "null");
    manifest.add(name, "HAND-MADE header with the class aliases long and null");
  }

  private void replaceHeader(String from, String to, int version, String key, String value)
      throws IOException {
    File source = new File(folder, from);
    byte[] original = Files.readAllBytes(source.toPath());
    byte[] replaced;
    try (SequenceFile.Reader reader = Hadoop.reader(source)) {
      int syncMarker = (int) reader.getPosition() - 16;
      replaced =
          written(
              out -> {
                out.write(new byte[] {'S', 'E', 'Q', (byte) version});
                Text.writeString(out, key);
                Text.writeString(out, value);
                out.writeBoolean(reader.isCompressed());
                out.writeBoolean(reader.isBlockCompressed());
                if (version >= 5 && reader.isCompressed()) {
                  Text.writeString(out, reader.getCompressionCodec().getClass().getName());
                }
                if (version >= 6) {
                  new SequenceFile.Metadata().write(out);
                }
                out.write(original, syncMarker, original.length - syncMarker);
              });
    }
    Files.write(new File(folder, to).toPath(), replaced);
  }

  private void standardRecords(String name, int from, int to, SequenceFile.Writer.Option... options)
      throws IOException {
    try (var writer = withSmallBlocks(name, IntWritable.class, Text.class, options)) {
      for (int i = from; i < to; i++) {
        String value = i % 50 == 0 ? "" : "v" + i + "-\u00e9\ud83d\ude00-" + "ab".repeat(i % 23);
        writer.append(new IntWritable(i * 7919 % 1000 - 500), new Text(value));
      }
    }
  }

  private SequenceFile.Writer withSmallBlocks(
      String name, Class<?> key, Class<?> value, SequenceFile.Writer.Option... options)
      throws IOException {
    SequenceFile.Writer.Option[] all = Arrays.copyOf(options, options.length + 1);
    all[options.length] = SequenceFile.Writer.syncInterval(2000);
    return Hadoop.writer(Hadoop.smallBlocks(), new File(folder, name), key, value, all);
  }

  private SequenceFile.Writer withDefaults(
      String name, Class<?> key, Class<?> value, SequenceFile.Writer.Option compression)
      throws IOException {
    return Hadoop.writer(Hadoop.conf(), new File(folder, name), key, value, compression);
  }

  private Path path(String name) {
    return Hadoop.path(new File(folder, name));
  }
}
