package dev.idgen.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Checks that the benchmarks start and report. It judges no figure. */
class BenchmarksTest {

    @Test
    void everySectionRunsAtATinySize() throws Exception {
        Report report = Benchmarks.run(true, List.of());

        assertThat(report.table()).contains("`segment`", "`snowflake`", "`redis-daily`", "Start-up", "InnoDB");
        assertThat(Chart.of(report.rows())).contains("<rect x=");
    }
}
