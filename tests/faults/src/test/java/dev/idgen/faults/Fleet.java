package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Three nodes that each run all strategies, and the record of every node that there has been. */
final class Fleet implements AutoCloseable {

    static final int SIZE = 3;

    private final Path directory;
    private final Setup setup;
    private final int largestBatch;
    private final List<Node> all = new ArrayList<>();
    private final List<Node> running = new ArrayList<>();

    Fleet(Path directory, Setup setup, int largestBatch) {
        this.directory = directory;
        this.setup = setup;
        this.largestBatch = largestBatch;
    }

    Node add() throws IOException {
        String client = all.size() % 2 == 0 ? "lettuce" : "jedis";
        Node node = new Node(directory, setup.with("spring.data.redis.client-type=" + client), largestBatch);
        all.add(node);
        running.add(node);
        return node;
    }

    Node get(int index) {
        return running.get(index);
    }

    void kill(Node node) {
        running.remove(node);
        node.close();
    }

    /** Waits until every thread of every node gets ids. */
    void awaitIds() {
        running.forEach(node -> node.awaitIds(2 * largestBatch));
    }

    /** Waits until calls of each strategy have failed, which shows that a fault has outlasted the reserve. */
    void awaitFailures(List<Strategy> strategies) {
        Map<Strategy, Long> before = new EnumMap<>(Strategy.class);
        strategies.forEach(strategy -> before.put(strategy, failures(strategy)));
        Timing.patiently().until(() -> strategies.stream().allMatch(each -> failures(each) > before.get(each)));
    }

    long count() {
        return all.stream().flatMap(Node::tapes).mapToLong(Tape::count).sum();
    }

    /** Stops all nodes, and checks every id and the duration of every call. */
    void check(String name) {
        close();
        for (Strategy strategy : Strategy.ALL) {
            long ids = Tape.check(tapes(all.stream(), strategy).toList());
            Duration slowest = tapes(all.stream().filter(node -> !node.wasPaused()), strategy)
                    .map(Tape::slowestCall)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            Timing.report(
                    "%s, %s: %d JVMs, %d ids, no duplicate, %d failed calls, slowest call"
                            .formatted(name, strategy.key(), all.size(), ids, failures(strategy)),
                    slowest);
            assertThat(slowest).isLessThan(Timing.TIMEOUT.plus(Timing.SLACK));
        }
    }

    private long failures(Strategy strategy) {
        return tapes(all.stream(), strategy).mapToLong(Tape::failures).sum();
    }

    private static Stream<Tape> tapes(Stream<Node> nodes, Strategy strategy) {
        return nodes.flatMap(node -> node.tapes(strategy).stream());
    }

    @Override
    public void close() {
        all.forEach(Node::close);
    }
}
