package dev.idgen.internal.pattern;

import java.time.LocalDateTime;
import java.time.Month;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The letters of Java's date notation that a pattern takes. Weeks are those of ISO 8601, and names are English. */
enum DateField {
    YEAR("yu", ChronoField.YEAR, 4),
    WEEK_YEAR("Y", IsoFields.WEEK_BASED_YEAR, 4),
    QUARTER("Qq", IsoFields.QUARTER_OF_YEAR, 1),
    MONTH("ML", ChronoField.MONTH_OF_YEAR, 2),
    WEEK("w", IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2),
    DAY_OF_YEAR("D", ChronoField.DAY_OF_YEAR, 3),
    DAY("d", ChronoField.DAY_OF_MONTH, 2),
    HOUR("H", ChronoField.HOUR_OF_DAY, 2),
    MINUTE("m", ChronoField.MINUTE_OF_HOUR, 2),
    SECOND("s", ChronoField.SECOND_OF_MINUTE, 2),
    MILLISECOND("S", ChronoField.MILLI_OF_SECOND, 3);

    private static final int CENTURY = 2000;

    private final String letters;

    @SuppressWarnings("ImmutableEnumChecker")
    private final TemporalField field;

    private final int digits;

    DateField(String letters, TemporalField field, int digits) {
        this.letters = letters;
        this.field = field;
        this.digits = digits;
    }

    static Optional<DateField> of(char letter, int count) {
        return Stream.of(values())
                .filter(each -> each.letters.indexOf(letter) >= 0 && each.takes(count))
                .findAny();
    }

    private boolean takes(int count) {
        return switch (this) {
            case MONTH -> count <= 4;
            case MILLISECOND -> count == digits;
            default -> count <= Math.max(2, digits);
        };
    }

    String letter() {
        return letters.substring(0, 1);
    }

    boolean isTime() {
        return field.isTimeBased();
    }

    boolean isName(int count) {
        return this == MONTH && count > 2;
    }

    private boolean isShortYear(int count) {
        return digits == 4 && count == 2;
    }

    int leastLength(int count) {
        return isName(count) ? 3 : digits == 4 && !isShortYear(count) ? 4 : count;
    }

    int mostLength(int count) {
        if (isName(count)) {
            return count == 3 ? 3 : "September".length();
        }
        return isShortYear(count) ? 2 : Math.max(count, digits);
    }

    int valueIn(LocalDateTime time) {
        return time.get(field);
    }

    String write(int value, int count) {
        if (isName(count)) {
            return Month.of(value).getDisplayName(count == 3 ? TextStyle.SHORT : TextStyle.FULL, Locale.US);
        }
        String number = Integer.toString(isShortYear(count) ? value % 100 : value);
        return "0".repeat(Math.max(0, leastLength(count) - number.length())) + number;
    }

    /** Returns 0 for a name that is no month's. */
    int read(String text, int count) {
        if (isName(count)) {
            return IntStream.rangeClosed(1, 12)
                    .filter(month -> write(month, count).equals(text))
                    .findAny()
                    .orElse(0);
        }
        return Integer.parseInt(text) + (isShortYear(count) ? CENTURY : 0);
    }
}
