package writable.bridge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.spark.TaskKilledException;

/** An iterator over what a function returns, until that is null. */
final class SparkIterator<T> implements Iterator<T> {
  interface Source<T> {
    T next() throws IOException, InterruptedException;
  }

  private final Source<T> source;
  private T next;

  SparkIterator(Source<T> source) {
    this.source = source;
  }

  @Override
  public boolean hasNext() {
    try {
      if (next == null) {
        next = source.next();
      }
      return next != null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new TaskKilledException();
    }
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    T result = next;
    next = null;
    return result;
  }
}
