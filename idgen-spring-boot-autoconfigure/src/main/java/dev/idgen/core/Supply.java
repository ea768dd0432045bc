package dev.idgen.core;

/**
 * A reading for monitoring.
 *
 * @param issued the ids that this process has issued
 * @param reserve the ids that it could still issue without the ledger
 * @param secondsLeft how long those last at the recent rate
 */
public record Supply(long issued, long reserve, double secondsLeft) {}
