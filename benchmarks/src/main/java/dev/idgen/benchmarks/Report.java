package dev.idgen.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Collects comparisons. In a smoke run the sizes are tiny and the figures mean nothing. */
final class Report {

    /**
     * @param ratio how many times better idgen is; not finite if the two cannot be divided
     * @param target the least ratio to reach, or 0
     */
    record Row(String work, String ours, String peer, String theirs, double ratio, double target) {

        String line() {
            String verdict = target == 0 ? "" : number(target) + "x " + (ratio >= target ? "met" : "**missed**");
            String times = Double.isFinite(ratio) ? number(ratio) + "x" : "";
            return "| " + String.join(" | ", work, ours, peer, theirs, times, verdict) + " |";
        }
    }

    final boolean smoke;

    private final List<Row> rows = new ArrayList<>();

    Report(boolean smoke) {
        this.smoke = smoke;
    }

    int size(int full, int small) {
        return smoke ? small : full;
    }

    void rates(String work, double ours, String peer, double theirs, double target) {
        add(new Row(work, rate(ours), peer, rate(theirs), ours / theirs, target));
    }

    /** For a figure of which less is better. */
    void costs(String work, double ours, String peer, double theirs, String unit, double target) {
        add(new Row(work, number(ours) + " " + unit, peer, number(theirs) + " " + unit, theirs / ours, target));
    }

    void note(String work, String ours, String peer, String theirs) {
        add(new Row(work, ours, peer, theirs, Double.NaN, 0));
    }

    private void add(Row row) {
        rows.add(row);
        System.out.println(row.line());
    }

    List<Row> rows() {
        return rows;
    }

    String table() {
        return "| Work | idgen | Compared with | Its figure | Ratio | Target |\n|---|---|---|---|---|---|\n"
                + rows.stream().map(Row::line).collect(Collectors.joining("\n"));
    }

    static double median(double... values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    static String number(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String rate(double perSecond) {
        return perSecond >= 1e6 ? number(perSecond / 1e6) + " M/s" : number(perSecond / 1e3) + " k/s";
    }
}
