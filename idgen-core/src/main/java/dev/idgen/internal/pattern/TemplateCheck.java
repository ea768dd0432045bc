package dev.idgen.internal.pattern;

import static dev.idgen.internal.pattern.DateField.DAY_OF_YEAR;
import static dev.idgen.internal.pattern.DateField.MINUTE;
import static dev.idgen.internal.pattern.DateField.MONTH;
import static dev.idgen.internal.pattern.DateField.QUARTER;
import static dev.idgen.internal.pattern.DateField.WEEK;
import static dev.idgen.internal.pattern.DateField.WEEK_YEAR;
import static dev.idgen.internal.pattern.DateField.YEAR;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.daily.DailySettings;
import dev.idgen.internal.daily.Period;
import dev.idgen.internal.input.Problems;
import java.util.List;

/** Refuses a pattern under which two ids could read the same. */
record TemplateCheck(String path, Template template, DailySettings daily) {

    void run() {
        Problems.checkAll(this::checkZone, this::checkDate, this::checkFieldsAreApart);
    }

    private void checkZone() {
        if (template.hasDate() && daily.zone() == null && daily.period() == Period.NEVER) {
            throw new IdRefusedException(
                    path + ".format.pattern has a date, so it needs " + path + ".daily.zone.",
                    "Set it to a time zone such as Asia/Shanghai or UTC.");
        }
    }

    /** The number starts again in each period, so the text has to say which period it is from. */
    private void checkDate() {
        if (template.has(WEEK_YEAR) && !template.has(WEEK)) {
            throw refusal(
                    "YYYY is the year of the week, which around New Year is not that of the date",
                    "Write yyyy, or add the week with ww.");
        }
        boolean showsMonth = template.has(YEAR, MONTH) || template.showsDay();
        boolean tellsPeriod = switch (daily.period()) {
            case DAY -> template.showsDay();
            case WEEK -> template.showsDay() || template.has(WEEK_YEAR, WEEK);
            case MONTH -> showsMonth;
            case QUARTER -> showsMonth || template.has(YEAR, QUARTER);
            case YEAR -> template.has(YEAR);
            case NEVER -> true;
        };
        if (!tellsPeriod) {
            String needed = switch (daily.period()) {
                case WEEK -> "YYYYww";
                case MONTH -> "yyyyMM";
                case QUARTER -> "yyyyQ";
                case YEAR -> "yyyy";
                default -> "yyyyMMdd";
            };
            String period = daily.period().spelling();
            throw refusal(
                    "its number starts again each " + period + ", and it does not show which " + period + " that is",
                    "Add {date:" + needed + "}, or change " + path + ".daily.period."
                            + (template.has(MINUTE) && !template.has(MONTH)
                                    ? " The month is MM; mm is the minute."
                                    : "")
                            + (template.has(DAY_OF_YEAR) ? " The day of the month is dd; D is that of the year." : ""));
        }
    }

    /**
     * A character that no part of varying length can write separates the others for sure. Between two such characters,
     * one part may vary: it is what the fixed ones leave. The scope may hold anything, and is what is left when all the
     * rest has been read from both ends.
     */
    private void checkFieldsAreApart() {
        List<Part> varying =
                template.parts.stream().filter(part -> !part.hasFixedLength()).toList();
        Part open = null;
        for (Part part : template.parts) {
            if (part instanceof Part.Text text
                    && text.text()
                            .chars()
                            .anyMatch(character -> varying.stream().noneMatch(field -> field.mayHold(character)))) {
                open = null;
            } else if (!part.hasFixedLength()) {
                if (open != null) {
                    throw refusal(
                            open + " and " + part + " both vary in length, and run together",
                            "Put a character such as a dash between them, or fix a width: MM and dd for a date, and for"
                                    + " a dated number one of at least daily.digits.");
                }
                open = part;
            }
        }
    }

    private IdRefusedException refusal(String reason, String fix) {
        return new IdRefusedException(
                "Two ids could read the same under " + path + ".format.pattern: " + reason + ".", fix);
    }
}
