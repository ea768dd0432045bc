package dev.idgen.internal.pattern;

import dev.idgen.IdFormat;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.daily.DailySettings;
import dev.idgen.internal.input.Checks;
import dev.idgen.internal.input.Problems;
import java.time.Clock;
import java.util.Optional;

/**
 * How a generator writes its ids as text.
 *
 * @param pattern empty for none
 * @param scrambleKey in Base64, or empty for none
 */
public record FormatSettings(IdFormat plain, String pattern, String scrambleKey) {

    public boolean isPlain() {
        return pattern.isEmpty() && scrambleKey.isEmpty();
    }

    /**
     * Returns the format, or refuses one in which two ids could read the same.
     *
     * @param path where the generator's settings stand
     * @param daily has the period {@code NEVER} unless ids are dated
     */
    public IdFormat toFormat(String path, DailySettings daily, Clock clock) {
        Problems.checkAll(
                () -> Checks.between(path + ".format.padding", plain.padding(), 0, 64), () -> checkPrefix(path));
        if (isPlain()) {
            return plain;
        }
        Template template = template(path, daily);
        new TemplateCheck(path, template, daily).run();
        Optional<Scrambler> scrambler =
                scrambleKey.isEmpty() ? Optional.empty() : Optional.of(Scrambler.of(path, scrambleKey, template));
        return new TemplateFormat(template, daily, clock, scrambler, Optional.empty());
    }

    private void checkPrefix(String path) {
        if (!plain.prefix().matches("[^\\p{Cc}\\p{Z}]{0,64}")) {
            throw Checks.invalid(
                    path + ".format.prefix",
                    plain.prefix(),
                    "up to 64 characters with no spaces (a .properties file needs Unicode escapes for those beyond Latin-1)");
        }
    }

    Template template(String path, DailySettings daily) {
        if (pattern.isEmpty()) {
            return Template.ofPlain(plain, daily);
        }
        if (!plain.prefix().isEmpty() || plain.padding() != 0) {
            throw new IdRefusedException(
                    path + ".format has a pattern, which leaves no use for its prefix and padding.",
                    "Write them into the pattern, as in SO-{number:4}. If they are inherited, set them to \"\" and 0 here.");
        }
        return new TemplateParser(path + ".format.pattern", pattern, plain.encoding(), daily).parse();
    }

    /** Leaves out the key. */
    @Override
    public String toString() {
        return "FormatSettings[" + plain + ", pattern=" + pattern + "]";
    }
}
