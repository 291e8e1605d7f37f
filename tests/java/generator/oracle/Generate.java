package oracle;

import java.io.File;
import java.nio.file.Files;
import org.apache.hadoop.fs.FileUtil;

/**
 * Usage: Generate OUT
 *
 * <p>Rewrites OUT/vectors/*.jsonl and replaces OUT/files. Every expected value in them is what
 * Hadoop or the JDK returned.
 */
public final class Generate {
  private Generate() {}

  public static void main(String[] args) throws Exception {
    if (args.length != 1) {
      throw new IllegalArgumentException("usage: Generate OUT");
    }
    File vectors = new File(args[0], "vectors");
    Files.createDirectories(vectors.toPath());
    File scratch = Files.createTempDirectory("oracle").toFile();
    try {
      ScalarVectors.write(vectors);
      DecodeVectors.write(vectors);
      HelperVectors.write(vectors);
      ContainerVectors.write(vectors);
      JdkVectors.write(vectors);
      CodecVectors.write(vectors);
      GroupingVectors.write(vectors, scratch);
      SampleFiles.write(new File(args[0], "files"), scratch);
    } finally {
      FileUtil.fullyDelete(scratch);
    }
  }
}
