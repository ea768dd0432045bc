package dev.idgen.benchmarks;

import dev.idgen.benchmarks.Report.Row;
import java.util.List;
import java.util.Locale;

/** Draws each ratio that has a target, on a logarithmic axis. */
final class Chart {

    private static final int ROW_HEIGHT = 22;
    private static final int PARITY = 470;
    private static final int DECADE = 90;

    private Chart() {}

    static String of(List<Row> all) {
        List<Row> rows = all.stream().filter(row -> row.target() > 0).toList();
        StringBuilder bars = new StringBuilder();
        int y = 40;
        for (Row row : rows) {
            double end = x(row.ratio());
            bars.append(String.format(
                    Locale.ROOT,
                    """
                    <text x="410" y="%d" text-anchor="end">%s</text>
                    <rect x="%.0f" y="%d" width="%.0f" height="14" fill="%s"/>
                    <path d="M%.0f %dv18" stroke="black" stroke-width="2"/>
                    <text x="%.0f" y="%1$d">%sx</text>
                    """,
                    y + 12,
                    row.work().replace("`", ""),
                    Math.min(PARITY, end),
                    y,
                    Math.abs(end - PARITY),
                    row.ratio() >= row.target() ? "#2b7bba" : "#d9822b",
                    x(row.target()),
                    y - 2,
                    Math.max(Math.max(PARITY, end), x(row.target())) + 6,
                    Report.number(row.ratio())));
            y += ROW_HEIGHT;
        }
        return """
                <svg xmlns="http://www.w3.org/2000/svg" width="860" height="%d" font-family="sans-serif" font-size="12">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="430" y="20" text-anchor="middle">Times better than the peer, on a log scale. A black mark is the target; orange missed it.</text>
                <path d="M%d 32V%d" stroke="gray"/>
                %s</svg>
                """.formatted(y + 10, PARITY, y, bars);
    }

    private static double x(double ratio) {
        return PARITY + DECADE * Math.log10(ratio);
    }
}
