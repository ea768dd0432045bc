package dev.idgen.internal.pattern;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.daily.DailySettings;
import dev.idgen.internal.input.Checks;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a pattern: text, <code>{date:…}</code>, <code>{number:…}</code> and <code>{scope}</code>. */
record TemplateParser(String property, String pattern, IdFormat.Encoding encoding, DailySettings daily) {

    private static final int LONGEST = 200;
    private static final int WIDEST_NUMBER = 64;

    /** A doubled brace stands for itself. */
    private static final Pattern TOKEN = Pattern.compile("([^{}]+)|(\\{\\{|}})|\\{\\s*(\\w+)\\s*(?::([^{}]*))?}|[{}]");

    private static final Pattern DATE_TOKEN = Pattern.compile("([A-Za-z])\\1*|'((?:[^']|'')*)'|[^A-Za-z']+|'");

    Template parse() {
        if (pattern.length() > LONGEST
                || !pattern.equals(pattern.strip())
                || Pattern.compile("\\p{C}").matcher(pattern).find()) {
            throw invalid("up to " + LONGEST + " printable characters, with no space at either end");
        }
        List<Part> parts = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
            if (token.group(1) != null) {
                parts.add(new Part.Text(token.group(1)));
            } else if (token.group(2) != null) {
                parts.add(new Part.Text(token.group(2).substring(1)));
            } else if (token.group(3) != null) {
                parts.addAll(field(
                        token.group(3),
                        Objects.requireNonNullElse(token.group(4), "").strip()));
            } else {
                throw invalid(
                        "a pattern whose braces are in pairs, as in SO-{number:4}; {{ and }} stand for a brace itself");
            }
        }
        if (parts.stream().filter(Part.Counted.class::isInstance).count() != 1
                || parts.stream().filter(Part.Scope.class::isInstance).count() > 1) {
            throw invalid("a pattern with {number} once and {scope} at most once. In YAML, put it in quotes");
        }
        return new Template(pattern, parts);
    }

    private List<Part> field(String name, String detail) {
        String kind = name.toLowerCase(Locale.ROOT);
        if (kind.equals("number") && detail.matches("\\d{0,2}")) {
            int width = detail.isEmpty() ? 0 : Integer.parseInt(detail);
            if (width <= WIDEST_NUMBER) {
                return List.of(Part.Counted.of(width, encoding, daily));
            }
        }
        if (kind.equals("scope") && detail.isEmpty()) {
            return List.of(new Part.Scope());
        }
        if (kind.equals("date") && !detail.isEmpty()) {
            return date(detail);
        }
        throw invalid(
                "a pattern with no other fields than {date:yyyyMMdd}, {scope}, {number} and {number:4}, whose width"
                        + " is up to " + WIDEST_NUMBER);
    }

    private List<Part> date(String notation) {
        List<Part> parts = new ArrayList<>();
        for (Matcher token = DATE_TOKEN.matcher(notation); token.find(); ) {
            String text = token.group();
            if (token.group(1) != null) {
                DateField field = DateField.of(text.charAt(0), text.length())
                        .orElseThrow(
                                () -> invalid(
                                        "a pattern without " + text + " in its date, which takes yyyy, yy, Q,"
                                                + " MM, MMM, dd, DDD, YYYY with ww, HH, mm, ss and SSS. Put other letters in 'quotes'"));
                parts.add(new Part.Dated(field, text.length()));
            } else if (token.group(2) != null) {
                parts.add(new Part.Text(
                        token.group(2).isEmpty() ? "'" : token.group(2).replace("''", "'")));
            } else if (text.equals("'")) {
                throw invalid("a pattern whose date closes its quotes");
            } else {
                parts.add(new Part.Text(text));
            }
        }
        return parts;
    }

    private IdRefusedException invalid(String expected) {
        return Checks.invalid(property, pattern, expected);
    }
}
