package dev.idgen.snowflake;

import dev.idgen.IdFormat;
import dev.idgen.core.ManagedGenerator;
import dev.idgen.core.Supply;
import java.util.concurrent.CompletableFuture;

/** A name and a format over the application's one {@link Snowflake}. */
final class SnowflakeGenerator extends ManagedGenerator {

    private final Snowflake snowflake;

    SnowflakeGenerator(String name, IdFormat format, Snowflake snowflake) {
        super(name, format);
        this.snowflake = snowflake;
    }

    @Override
    public long nextId() {
        return snowflake.nextId();
    }

    @Override
    protected void fill(long[] ids) {
        snowflake.fill(ids);
    }

    @Override
    public CompletableFuture<?> start() {
        return snowflake.start();
    }

    @Override
    public CompletableFuture<?> drop() {
        return snowflake.drop();
    }

    @Override
    public Supply supply() {
        return snowflake.supply();
    }

    @Override
    public String signature() {
        return Snowflake.SIGNATURE;
    }

    @Override
    public long limit() {
        return snowflake.layout().largestId();
    }

    @Override
    public boolean canRise() {
        return false;
    }

    @Override
    public void startAbove(long floor, String column) {
        snowflake.startAbove(floor, column);
    }
}
