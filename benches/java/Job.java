import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * Something to time.
 *
 * @param check gives, once the clock has stopped, a number that every contender must agree on
 */
record Job(int records, int warmUpRounds, Work work, Check check) {
  interface Work { void run() throws Exception; }

  interface Check { long value() throws Exception; }

  /** The best round's nanoseconds a record, on this thread: GC and JIT threads are not charged. */
  double time(int rounds) throws Exception {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long best = Long.MAX_VALUE;
    for (int round = -warmUpRounds; round < rounds; round++) {
      long start = clock.getCurrentThreadCpuTime();
      work.run();
      long spent = clock.getCurrentThreadCpuTime() - start;
      if (round >= 0) best = Math.min(best, spent);
    }
    return best / (double) records;
  }
}
