package dev.idgen.internal.generator;

/**
 * A reading for monitoring.
 *
 * @param issued the ids that this process has issued
 * @param reserve the ids that it could still issue without the ledger
 * @param secondsLeft how long those last at the recent rate; infinite if none are being taken
 * @param used the part of the id space, or of the day's numbers, that is spent: 0 to 1
 */
public record GeneratorStats(long issued, long reserve, double secondsLeft, double used) {

    /** Combines the buffers of one generator, which is in trouble as soon as one of them is. */
    public GeneratorStats plusIssued(long more) {
        return new GeneratorStats(issued + more, reserve, secondsLeft, used);
    }

    public GeneratorStats and(GeneratorStats other) {
        return new GeneratorStats(
                issued + other.issued,
                reserve + other.reserve,
                Math.min(secondsLeft, other.secondsLeft),
                Math.max(used, other.used));
    }
}
