package dev.idgen.faults;

import dev.idgen.IdGenerator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** The program in a {@link Node}: it takes ids from each declared generator until its standard input closes. */
final class NodeMain {

    static final int THREADS_PER_STRATEGY = 2;
    private static final int SINGLE_CALLS = 3;

    private NodeMain() {}

    /** Takes the directory for tapes, the largest batch, and the application's properties. */
    public static void main(String[] arguments) {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        new Thread(NodeMain::haltWithParent).start();
        Setup setup = new Setup(List.of(arguments).subList(2, arguments.length));
        App app = setup.start();
        if (Invoices.areDeclaredIn(setup)) {
            new Thread(() -> Invoices.writeForEver(app)).start();
        }
        tapes(Path.of(arguments[0]), setup)
                .forEach((strategy, tapes) -> tapes.forEach(tape -> new Thread(
                                () -> takeIds(app.generator(strategy), tape, Integer.parseInt(arguments[1])))
                        .start()));
    }

    static Map<Strategy, List<Tape>> tapes(Path directory, Setup setup) {
        Map<Strategy, List<Tape>> tapes = new EnumMap<>(Strategy.class);
        for (Strategy strategy : Strategy.ALL) {
            if (setup.properties().stream().anyMatch(property -> property.endsWith(".strategy=" + strategy.key()))) {
                tapes.put(
                        strategy,
                        IntStream.range(0, THREADS_PER_STRATEGY)
                                .mapToObj(thread -> new Tape(directory.resolve(strategy.key() + "-" + thread)))
                                .toList());
            }
        }
        return tapes;
    }

    private static void takeIds(IdGenerator generator, Tape tape, int largestBatch) {
        while (true) {
            for (int i = 0; i < SINGLE_CALLS; i++) {
                tape.record(() -> new long[] {generator.nextId()});
            }
            tape.record(() -> generator.nextIds(1 + ThreadLocalRandom.current().nextInt(largestBatch)));
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(25));
        }
    }

    private static void haltWithParent() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().halt(0);
    }
}
