package dev.idgen.simulation;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EvenShardsTest extends SimulatedTest {
    @ParameterizedTest
    @EnumSource(names = {"SEGMENT", "SNOWFLAKE"})
    void oneIdEveryTenMillisecondsFillsAllShardsEvenly(Strategy strategy) {
        List<Long> ids = take(deployment.start(strategy).ids, 100_000, ofMillis(10));

        for (int shards : new int[] {2, 8, 16, 100, 1024}) {
            int[] counts = new int[shards];
            ids.forEach(id -> counts[(int) (id % shards)]++);
            double even = (double) ids.size() / shards;
            double chiSquared = Arrays.stream(counts)
                    .mapToDouble(count -> Math.pow(count - even, 2) / even)
                    .sum();
            // Five standard deviations above what random ids give.
            assertThat(chiSquared).as("%d shards", shards).isLessThan(shards - 1 + 5 * Math.sqrt(2.0 * (shards - 1)));
        }
    }
}
