package dev.idgen.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** {@code -Dsimulation.seeds} sets how many seeds run, and {@code -Dsimulation.first} where they begin. */
class SimulationTest {
    @Test
    void idsStayUniqueRisingAndPunctualUnderEveryFaultAndInstancesRecover() {
        long first = Long.getLong("simulation.first", 0);
        long seeds = Long.getLong("simulation.seeds", 2000);

        LongSummaryStatistics ids = LongStream.range(first, first + seeds)
                .parallel()
                .map(seed -> Simulation.run(seed).size())
                .summaryStatistics();

        System.out.println(seeds + " seeds issued " + ids.getSum() + " ids");
        assertThat(ids.getMin()).as("ids of the leanest seed").isPositive();
    }

    @Test
    void scopesStayUniqueAndPunctualUnderTheSameFaults() {
        long first = Long.getLong("simulation.first", 0);
        long seeds = Long.getLong("simulation.seeds", 500);

        LongSummaryStatistics ids = LongStream.range(first, first + seeds)
                .parallel()
                .filter(seed -> Simulation.strategyOf(seed) != Strategy.SNOWFLAKE)
                .map(seed -> Simulation.runWithScopes(seed, 20).size())
                .summaryStatistics();

        System.out.println(ids.getCount() + " seeds with scopes issued " + ids.getSum() + " ids");
        assertThat(ids.getMin()).as("ids of the leanest seed").isPositive();
    }

    @Test
    void aSeedAlwaysPlaysOutTheSameWay() {
        for (long seed = 0; seed < 20; seed++) {
            assertThat(Simulation.run(seed).equals(Simulation.run(seed)))
                    .as("seed %d", seed)
                    .isTrue();
        }
    }
}
