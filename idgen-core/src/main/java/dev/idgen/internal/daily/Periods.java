package dev.idgen.internal.daily;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.IsoFields;

/**
 * Divides the calendar into periods. Each has a <em>stamp</em>, which leads its ids: {@code yyyyMMdd}, {@code YYYYww},
 * {@code yyyyMM}, {@code yyyyQ}, {@code yyyy} or 0.
 *
 * @param yearStart a year is named after the calendar year in which it begins
 */
public record Periods(Period period, Month yearStart) {

    public long stamp(LocalDate date) {
        LocalDate fiscal = asIfYearsBeganInJanuary(date);
        return switch (period) {
            case DAY -> date.getYear() * 10_000L + date.getMonthValue() * 100L + date.getDayOfMonth();
            case WEEK -> date.get(IsoFields.WEEK_BASED_YEAR) * 100L + date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case MONTH -> date.getYear() * 100L + date.getMonthValue();
            case QUARTER -> fiscal.getYear() * 10L + fiscal.get(IsoFields.QUARTER_OF_YEAR);
            case YEAR -> fiscal.getYear();
            case NEVER -> 0;
        };
    }

    /** Returns a date whose calendar year and quarter are this date's year and quarter here. */
    public LocalDate asIfYearsBeganInJanuary(LocalDate date) {
        return date.minusMonths(yearStart.getValue() - 1L);
    }

    public LocalDate firstDay(LocalDate date) {
        return firstDayOf(stamp(date));
    }

    /** @throws java.time.DateTimeException if no period has that stamp */
    public LocalDate firstDayOf(long stamp) {
        int value = (int) Math.min(stamp, Integer.MAX_VALUE);
        return switch (period) {
            case DAY -> LocalDate.of(value / 10_000, value / 100 % 100, value % 100);
            case WEEK ->
                LocalDate.of(value / 100, 1, 4)
                        .with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, value % 100)
                        .with(DayOfWeek.MONDAY);
            case MONTH -> LocalDate.of(value / 100, value % 100, 1);
            case QUARTER -> LocalDate.of(value / 10, value % 10 * 3 - 2, 1).plusMonths(yearStart.getValue() - 1L);
            case YEAR -> LocalDate.of(value, yearStart, 1);
            case NEVER -> LocalDate.EPOCH;
        };
    }

    public LocalDate firstDayOfNext(LocalDate date) {
        LocalDate first = firstDay(date);
        return switch (period) {
            case DAY -> first.plusDays(1);
            case WEEK -> first.plusWeeks(1);
            case MONTH -> first.plusMonths(1);
            case QUARTER -> first.plusMonths(3);
            case YEAR -> first.plusYears(1);
            case NEVER -> LocalDate.of(10_000, 1, 1);
        };
    }
}
