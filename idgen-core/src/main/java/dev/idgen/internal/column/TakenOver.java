package dev.idgen.internal.column;

import dev.idgen.internal.takeover.TakeoverSettings;

/**
 * Says that the database numbered a column before idgen.
 *
 * @param was names the old way in the report, such as IDENTITY
 * @param path where the takeover's settings stand
 */
public record TakenOver(OldCounter counter, String was, TakeoverSettings.Mode mode, String path) {

    public static TakenOver from(OldCounter counter, String was, TakeoverSettings settings) {
        return new TakenOver(counter, was, settings.mode(), settings.path());
    }
}
