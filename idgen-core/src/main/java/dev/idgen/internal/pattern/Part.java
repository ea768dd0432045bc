package dev.idgen.internal.pattern;

import dev.idgen.IdFormat;
import dev.idgen.internal.daily.DailySettings;
import dev.idgen.internal.daily.Period;
import java.util.regex.Pattern;

/** One piece of a pattern. */
sealed interface Part {

    int leastLength();

    boolean hasFixedLength();

    /** Returns a regular expression, without groups, for all that it can write. */
    String regex();

    /** Whether it can write the character. */
    boolean mayHold(int character);

    record Text(String text) implements Part {
        @Override
        public int leastLength() {
            return text.length();
        }

        @Override
        public boolean hasFixedLength() {
            return true;
        }

        @Override
        public String regex() {
            return Pattern.quote(text);
        }

        @Override
        public boolean mayHold(int character) {
            return text.indexOf(character) >= 0;
        }
    }

    record Scope() implements Part {
        @Override
        public int leastLength() {
            return 1;
        }

        @Override
        public boolean hasFixedLength() {
            return false;
        }

        @Override
        public String regex() {
            return "(?s:.+)";
        }

        /** It can hold any, but is what remains once all other parts have been read from both ends. */
        @Override
        public boolean mayHold(int character) {
            return false;
        }

        @Override
        public String toString() {
            return "{scope}";
        }
    }

    /** @param largest the largest number of a period */
    record Counted(IdFormat digits, long largest) implements Part {
        static Counted of(int width, IdFormat.Encoding encoding, DailySettings daily) {
            return new Counted(
                    new IdFormat("", width, encoding),
                    daily.period() == Period.NEVER ? Long.MAX_VALUE : daily.capacity());
        }

        @Override
        public int leastLength() {
            return digits.format(1).length();
        }

        @Override
        public boolean hasFixedLength() {
            return digits.format(largest).length() == leastLength();
        }

        @Override
        public String regex() {
            return characters() + "{" + leastLength() + ","
                    + digits.format(largest).length() + "}";
        }

        @Override
        public boolean mayHold(int character) {
            return Character.toString(character).matches(characters());
        }

        private String characters() {
            return switch (digits.encoding()) {
                case DECIMAL -> "[0-9]";
                case BASE32 -> "[0-9A-Z]";
                case BASE62 -> "[0-9A-Za-z]";
            };
        }

        @Override
        public String toString() {
            return "{number}";
        }
    }

    /** @param letters how often the field's letter stands in the pattern */
    record Dated(DateField field, int letters) implements Part {
        @Override
        public int leastLength() {
            return field.leastLength(letters);
        }

        @Override
        public boolean hasFixedLength() {
            return field.mostLength(letters) == leastLength();
        }

        @Override
        public String regex() {
            return (field.isName(letters) ? "[A-Za-z]" : "[0-9]") + "{" + leastLength() + ","
                    + field.mostLength(letters) + "}";
        }

        @Override
        public boolean mayHold(int character) {
            return field.isName(letters) ? Character.isLetter(character) : Character.isDigit(character);
        }

        @Override
        public String toString() {
            return field.letter().repeat(letters);
        }
    }
}
