package oracle;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.util.ReflectionUtils;

/** The settings, codecs, readers and writers that the vectors and sample files share. */
final class Hadoop {
  /** The class of each codec, by the name that sample files use for it. */
  static final Map<String, String> CODECS = new LinkedHashMap<>();

  static {
    for (String name : List.of("Default", "Deflate", "Gzip", "BZip2", "Snappy", "Lz4")) {
      CODECS.put(name.toLowerCase(Locale.ROOT), "org.apache.hadoop.io.compress." + name + "Codec");
    }
    CODECS.put("airzstd", "io.airlift.compress.zstd.ZstdCodec");
    CODECS.put("airlzo", "io.airlift.compress.lzo.LzoCodec");
  }

  private Hadoop() {}

  /** Default settings, but a local file system that neither writes nor checks .crc files. */
  static Configuration conf() {
    Configuration conf = new Configuration();
    conf.set("fs.file.impl", RawLocalFileSystem.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    return conf;
  }

  /** Blocks of 2,000 bytes, and Java serialization beside Writables. */
  static Configuration smallBlocks() {
    Configuration conf = conf();
    conf.setInt("io.seqfile.compress.blocksize", 2000);
    conf.setStrings(
        "io.serializations",
        WritableSerialization.class.getName(),
        JavaSerialization.class.getName());
    return conf;
  }

  static CompressionCodec codec(String name, Configuration conf) {
    Class<?> type = conf.getClassByNameOrNull(CODECS.get(name));
    return (CompressionCodec) ReflectionUtils.newInstance(type, conf);
  }

  static Path path(File file) {
    return new Path(file.getAbsolutePath());
  }

  /** The option for a layout (none, record or block) and, unless that is none, a codec. */
  static SequenceFile.Writer.Option compression(String layout, String codec) {
    CompressionType type = CompressionType.valueOf(layout.toUpperCase(Locale.ROOT));
    return SequenceFile.Writer.compression(
        type, type == CompressionType.NONE ? null : codec(codec, conf()));
  }

  static SequenceFile.Writer.Option uncompressed() {
    return compression("none", null);
  }

  static SequenceFile.Writer writer(
      Configuration conf,
      File file,
      Class<?> key,
      Class<?> value,
      SequenceFile.Writer.Option... more)
      throws IOException {
    List<SequenceFile.Writer.Option> options = new ArrayList<>(List.of(more));
    options.add(SequenceFile.Writer.file(path(file)));
    options.add(SequenceFile.Writer.keyClass(key));
    options.add(SequenceFile.Writer.valueClass(value));
    return SequenceFile.createWriter(conf, options.toArray(SequenceFile.Writer.Option[]::new));
  }

  static SequenceFile.Reader reader(File file) throws IOException {
    return new SequenceFile.Reader(smallBlocks(), SequenceFile.Reader.file(path(file)));
  }
}
