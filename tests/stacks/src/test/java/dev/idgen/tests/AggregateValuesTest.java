package dev.idgen.tests;

import static dev.idgen.tests.Stacks.database;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.context.annotation.Bean;
import org.springframework.core.convert.converter.Converter;
import org.springframework.data.annotation.Id;
import org.springframework.data.convert.ReadingConverter;
import org.springframework.data.convert.WritingConverter;
import org.springframework.data.jdbc.core.JdbcAggregateTemplate;
import org.springframework.data.jdbc.core.convert.JdbcCustomConversions;
import org.springframework.data.jdbc.core.mapping.AggregateReference;
import org.springframework.data.relational.RelationalManagedTypes;
import org.springframework.data.relational.core.mapping.Embedded;
import org.springframework.data.relational.core.mapping.event.BeforeConvertCallback;

/** The types of Spring Data JDBC's properties, and when they are filled. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AggregateValuesTest {

    record SaleId(long number) {}

    record Code(String text) {}

    @WritingConverter
    static class WriteId implements Converter<SaleId, Long> {
        @Override
        public Long convert(SaleId id) {
            return id.number();
        }
    }

    @ReadingConverter
    static class ReadId implements Converter<Long, SaleId> {
        @Override
        public SaleId convert(Long number) {
            return new SaleId(number);
        }
    }

    record Sale(
            @Id @DistributedId SaleId id,

            @DistributedId @Embedded.Nullable(prefix = "code_")
            Code code,

            @DistributedId BigInteger large,
            @DistributedId BigDecimal amount,
            @DistributedId Short small) {

        static Sale empty() {
            return new Sale(null, null, null, null, null);
        }
    }

    static class Booking {
        @Id
        @DistributedId(value = "sharded", shardBy = "customer")
        Long id;

        AggregateReference<Memo, Long> customer;

        @DistributedId
        String number;

        String seen;
        Set<Seat> seats = Set.of(new Seat());
    }

    static class Seat {
        @Id
        @DistributedId(value = "sharded", shardBy = "place")
        Long id;

        long place;
    }

    record Memo(@Id @DistributedId("memo") Long id) {}

    static class Callbacks {
        @Bean
        JdbcCustomConversions conversions() {
            return new JdbcCustomConversions(List.of(new WriteId(), new ReadId()));
        }

        @Bean
        BeforeConvertCallback<Booking> setsKeys() {
            return booking -> {
                booking.customer = AggregateReference.to(47L);
                booking.seats.forEach(seat -> seat.place = 12);
                booking.seen = booking.number;
                return booking;
            };
        }
    }

    private final Database database = database(
            Engine.H2,
            "create table sale (id bigint primary key, code_text varchar(30), large numeric(38), amount numeric(19, 2),"
                    + " small smallint)",
            "insert into sale (id, code_text) values (5000, '80000')",
            "create table booking (id bigint primary key, customer bigint, number varchar(30), seen varchar(30))",
            "create table seat (id bigint primary key, booking bigint, place bigint)",
            "create table memo (id bigint primary key)");
    private final App app = App.on(database)
            .configuration(Callbacks.class)
            .with("idgen.generators.sharded.segment.shards=10", "idgen.generators.memo.strategy=segment")
            .start();
    private final JdbcAggregateTemplate aggregates = app.bean(JdbcAggregateTemplate.class);

    @AfterAll
    void stop() {
        app.close();
    }

    @Test
    void numbersAndValueObjectsStartAboveTheirRows() {
        Sale sale = aggregates.save(Sale.empty());

        assertThat(sale.id().number()).isGreaterThan(5000);
        assertThat(Long.parseLong(sale.code().text())).isGreaterThan(80_000);
        assertThat(database.queryLongs(
                        "select id from sale where code_text = '%s' and large = %s and amount = %s and small = %s"
                                .formatted(sale.code().text(), sale.large(), sale.amount(), sale.small())))
                .containsExactly(sale.id().number());
    }

    @Test
    void aCallbackSetsTheShardKeysAndReadsTheNumber() {
        Booking booking = aggregates.save(new Booking());

        assertThat(booking.id % 10).isEqualTo(7);
        assertThat(booking.seen).isNotEmpty().isEqualTo(booking.number);
        assertThat(database.queryLong("select id from seat where booking = " + booking.id) % 10)
                .isEqualTo(2);
    }

    @Test
    void rowsImportedAmongTheNextIdsCostOneSave() {
        long last = aggregates.save(new Memo(null)).id();
        database.execute("insert into memo select " + last + " + x from system_range(1, 5)");

        assertThatThrownBy(() -> aggregates.save(new Memo(null))).hasStackTraceContaining("DuplicateKeyException");
        assertThat(aggregates.save(new Memo(null)).id()).isGreaterThan(last + 5);
    }

    record Wrong(
            @Id @DistributedId Double id,
            @DistributedId(shardBy = "nobody") Long sharded,
            @DistributedId Code unconverted) {}

    record AlsoWrong(@Id @DistributedId(column = "id") Long id) {}

    @Test
    void oneStartNamesAllThatCannotBeFilled() {
        assertThat(App.on(database)
                        .bean(
                                RelationalManagedTypes.class,
                                () -> RelationalManagedTypes.from(Wrong.class, AlsoWrong.class))
                        .refusal())
                .contains(
                        "Wrong.id is a Double",
                        "no property 'nobody'",
                        "Wrong.unconverted is not mapped to one column",
                        "AlsoWrong.id has @DistributedId(column");
    }
}
