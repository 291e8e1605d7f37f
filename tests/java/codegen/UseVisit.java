import example.Level;
import example.Source;
import example.Visit;
import example.VisitSpot;
import java.io.IOException;
import java.util.Collections;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** Uses generated classes as a Java job would, rightly and wrongly. */
public final class UseVisit {
  private interface Mistake {
    void make() throws IOException;
  }

  private UseVisit() {}

  public static void main(String[] args) throws IOException {
    Source link = new Source().setLink(new Text("a"), new Level(Level.Variant.HIGH));
    Visit visit =
        new Visit(
            new Text("/"),
            new Date(-1),
            -1,
            link,
            new VisitSpot((byte) 7, "x"),
            new BytesWritable(new byte[] {1, 2}),
            List.of((byte) -1),
            "n");
    for (Visit each : List.of(new Visit(), visit)) {
      System.out.println(each + "\n" + write(each));
    }
    String empty = write(new Visit());
    Text url = visit.getUrl();
    read(visit, empty);
    System.out.println("a value that was handed out is still " + url);

    show(() -> visit.getSource().getLink0());
    show(() -> visit.setUrl(null));
    visit.setKey(new BytesWritable(new byte[3]));
    show(() -> write(visit));
    read(visit, empty);
    visit.setMarks(Collections.nCopies(256, (byte) 0));
    show(() -> write(visit));
    show(() -> read(visit, "03"));
    show(() -> read(link, "09"));
    show(() -> read(new Level(), "034d6964"));
    show(() -> read(visit, empty.substring(0, empty.length() - 8) + "ffffffff"));
    show(() -> read(visit, empty.substring(0, empty.length() - 2)));
  }

  private static void show(Mistake mistake) {
    try {
      mistake.make();
      System.out.println("no exception");
    } catch (IOException | RuntimeException e) {
      System.out.println(e.getClass().getSimpleName() + ": " + e.getMessage());
    }
  }

  private static String write(Writable value) throws IOException {
    var out = new DataOutputBuffer();
    value.write(out);
    return HexFormat.of().formatHex(out.getData(), 0, out.getLength());
  }

  private static void read(Writable value, String hex) throws IOException {
    var in = new DataInputBuffer();
    in.reset(HexFormat.of().parseHex(hex), hex.length() / 2);
    value.readFields(in);
  }
}
