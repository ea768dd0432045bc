package dev.idgen.faults;

import dev.idgen.IdGenerationException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;

/** Every id that one thread got, in a mapped file: another process reads it live, and it survives {@code kill -9}. */
final class Tape {

    private static final int COUNT = 0;
    private static final int FAILURES = 1;
    private static final int SLOWEST_CALL = 2;
    private static final int HEADER = 3;
    /** The file is sparse. */
    private static final long BYTES = 1L << 30;

    private final Path file;
    private final LongBuffer cells;

    Tape(Path file) {
        this.file = file;
        try (FileChannel channel =
                FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            cells = channel.map(FileChannel.MapMode.READ_WRITE, 0, BYTES).asLongBuffer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void record(Supplier<long[]> call) {
        long start = System.nanoTime();
        try {
            long[] ids = call.get();
            cells.put(HEADER + count(), ids);
            cells.put(COUNT, (long) count() + ids.length);
        } catch (IdGenerationException e) {
            cells.put(FAILURES, failures() + 1);
        }
        cells.put(SLOWEST_CALL, Math.max(cells.get(SLOWEST_CALL), System.nanoTime() - start));
    }

    int count() {
        return (int) cells.get(COUNT);
    }

    long id(int index) {
        return cells.get(HEADER + index);
    }

    long failures() {
        return cells.get(FAILURES);
    }

    Duration slowestCall() {
        return Duration.ofNanos(cells.get(SLOWEST_CALL));
    }

    /** Merges the tapes, and fails unless each one rises and no id occurs twice. Returns how many ids there are. */
    static long check(List<Tape> tapes) {
        class Cursor {
            final Tape tape;
            int index;
            long id;

            Cursor(Tape tape) {
                this.tape = tape;
                this.id = tape.id(0);
            }
        }
        PriorityQueue<Cursor> cursors = new PriorityQueue<>(Comparator.comparingLong(cursor -> cursor.id));
        tapes.stream().filter(tape -> tape.count() > 0).map(Cursor::new).forEach(cursors::add);
        long count = 0;
        for (long previous = 0; !cursors.isEmpty(); count++) {
            Cursor lowest = cursors.remove();
            if (lowest.id <= previous) {
                String problem = lowest.id == previous ? " was issued twice: " : " does not rise: ";
                throw new AssertionError(lowest.id + problem + lowest.tape.file);
            }
            previous = lowest.id;
            if (++lowest.index < lowest.tape.count()) {
                lowest.id = lowest.tape.id(lowest.index);
                cursors.add(lowest);
            }
        }
        return count;
    }
}
