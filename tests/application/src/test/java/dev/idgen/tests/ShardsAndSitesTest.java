package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import dev.idgen.servers.Redis;
import dev.idgen.tests.Entities.Item;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardsAndSitesTest {

    @Entity(name = "Customer")
    static class Customer {
        @Id
        @DistributedId
        private Long id;

        public Long getId() {
            return id;
        }
    }

    @Entity(name = "Booking")
    static class Booking {
        @Id
        @DistributedId(value = "booking", shardBy = "customer.id")
        Long id;

        @ManyToOne(fetch = FetchType.LAZY)
        Customer customer;
    }

    private static App.Builder site(Database ledger, int increment, int offset) {
        return App.on(ledger).with("idgen.segment.increment=" + increment, "idgen.segment.offset=" + offset);
    }

    @Test
    void anEntityLandsInTheShardOfItsKey() {
        App.Builder builder = App.on(Engine.H2.newDatabase())
                .entities(Customer.class, Booking.class)
                .with("idgen.segment.initial-value=1234", "idgen.generators.booking.segment.shards=100");

        try (App app = builder.start()) {
            long customer = app.save(new Customer()).getId();
            Booking booking = new Booking();
            app.inTransaction(entities -> {
                booking.customer = entities.getReference(Customer.class, customer);
                entities.persist(booking);
                return booking;
            });

            assertThat(booking.id % 100).isEqualTo(34);
            assertThatThrownBy(() -> app.save(new Booking())).hasMessageContaining("sharded by 'customer.id'");
            assertThatThrownBy(app.ids("booking")::nextId).hasMessageContaining("needs a shard key");
            assertThatThrownBy(() -> app.ids().nextIdInShardOf(1)).hasMessageContaining("segment.shards");
        }
    }

    @Test
    void shardsAndShardKeysComeTogetherOrNotAtAll() {
        Database database = Engine.H2.newDatabase();

        assertThat(App.on(database)
                        .entities(Customer.class, Booking.class)
                        .with("idgen.generators.booking.strategy=segment")
                        .refusal())
                .contains("Booking.id has a shard key", "segment.shards");
        assertThat(App.on(database)
                        .entities(Item.class)
                        .with("idgen.segment.shards=8")
                        .refusal())
                .contains("Item.id has no shard key");
        assertThat(site(database, 10, 1).with("idgen.segment.shards=8").refusal())
                .contains("no factor in common");
    }

    @Test
    void anyShardCountWorksAndChangingItRepeatsNothing() {
        Database database = Engine.H2.newDatabase();
        Random random = new Random(1);
        List<Long> ids = new ArrayList<>();

        for (int shards : new int[] {100, 3, 1024, 2}) {
            try (App app =
                    site(database, 7, 3).with("idgen.segment.shards=" + shards).start()) {
                LongStream.concat(LongStream.of(0, -1, Long.MIN_VALUE, Long.MAX_VALUE), random.longs(3000))
                        .forEach(key -> {
                            long id = app.ids().nextIdInShardOf(key);
                            assertThat(id % shards).isEqualTo(Math.floorMod(key, shards));
                            ids.add(id);
                        });
            }
        }

        assertThat(ids).isSorted().doesNotHaveDuplicates().allMatch(id -> id % 7 == 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"segment", "segment-daily", "redis-daily"})
    void sitesWithLedgersOfTheirOwnNeverCollideAndAThirdCanJoin(String strategy) {
        List<Database> ledgers = new ArrayList<>();
        List<long[]> ids = new ArrayList<>();

        for (int sites : new int[] {2, 3}) {
            while (ledgers.size() < sites) {
                ledgers.add(Engine.H2.newDatabase());
            }
            for (int i = 0; i < sites; i++) {
                ids.add(site(ledgers.get(i), 7, i + 1)
                        .with(Redis.shared().springProperties())
                        .with("idgen.strategy=" + strategy, "idgen.daily.zone=UTC")
                        .once(app -> app.ids().nextIds(5000)));
            }
        }

        assertThat(ids.stream().flatMapToLong(Arrays::stream).distinct().count())
                .isEqualTo(25_000);
    }

    @Test
    void aSitesIncrementAndOffsetAreFixedOnceSet() {
        Database database = Engine.H2.newDatabase();
        long alone = App.on(database).once(app -> app.ids().nextId());

        assertThat(site(database, 7, 7).<Long>once(app -> app.ids().nextId()))
                .isGreaterThan(alone)
                .matches(id -> id % 7 == 0);
        assertThat(site(database, 11, 7).refusal()).contains("increment 7 and offset 7");
        assertThat(site(database, 7, 1).refusal()).contains("increment 7 and offset 7");
        assertThat(App.on(database).injecting().refusal()).contains("increment 7 and offset 7");
    }
}
