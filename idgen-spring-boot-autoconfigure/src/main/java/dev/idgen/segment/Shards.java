package dev.idgen.segment;

import dev.idgen.core.Counter;
import dev.idgen.core.Range;
import dev.idgen.core.RangeSource;
import java.math.BigInteger;

/**
 * Makes ids that leave the same remainder as a shard key. Each call uses up a block with one id for every shard, so the
 * mark still counts in id space and another shard count cannot repeat an id.
 */
final class Shards {

    private final long count;
    private final long increment;

    /** How many increments move an id on by one shard. */
    private final long stepsPerShard;

    /** The count and the increment are coprime. */
    Shards(int count, int increment) {
        this.count = count;
        this.increment = increment;
        this.stepsPerShard = BigInteger.valueOf(increment)
                .modInverse(BigInteger.valueOf(count))
                .longValue();
    }

    /** Returns a source of the first ids of blocks. */
    RangeSource blocks(Counter counter) {
        return blocks -> counter.reserve(blocks * count).thenApply(ids -> {
            if (ids.count() < count) {
                throw counter.spec().spent().get();
            }
            return new Range(ids.first(), ids.count() / count, increment * count);
        });
    }

    long pick(long block, long shardKey) {
        long distance = Math.floorMod(shardKey % count - block, count);
        return block + distance * stepsPerShard % count * increment;
    }
}
