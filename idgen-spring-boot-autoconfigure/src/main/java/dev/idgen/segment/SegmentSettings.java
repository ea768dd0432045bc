package dev.idgen.segment;

import dev.idgen.core.Site;
import dev.idgen.core.Steps;

/**
 * @param initialValue the lowest id
 * @param wide whether ids may pass 2^53 - 1
 */
public record SegmentSettings(Steps steps, long initialValue, boolean wide, Site site) {

    /** Returns these settings with no id below the value. */
    public SegmentSettings from(long lowest) {
        return new SegmentSettings(steps, Math.max(initialValue, lowest), wide, site);
    }
}
