package dev.idgen.tests;

import static dev.idgen.tests.Stacks.database;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.data.annotation.CreatedDate;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.jdbc.core.JdbcAggregateTemplate;
import org.springframework.data.jdbc.repository.config.EnableJdbcAuditing;
import org.springframework.data.relational.core.mapping.Embedded;
import org.springframework.data.relational.core.mapping.Table;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class AggregatesTest {

    static final String[] CARTS = {
        "create table cart (id bigint primary key, number varchar(30))",
        "create table item (id bigint primary key, cart bigint, cart_key int)",
        "create table tag (id bigint primary key, cart bigint)"
    };
    private static final String[] BILLS = {
        "create table bill (id bigint primary key, user_id bigint, version int, tax_number varchar(30))",
        "create table line (id bigint primary key, bill bigint, bill_key int)",
        "create table note (id bigint primary key, line bigint)",
        "create table fee (id bigint primary key, bill bigint, bill_key varchar(9))"
    };

    @Table
    static class Cart {
        @Id
        @DistributedId
        Long id;

        @DistributedId
        String number;

        List<Item> items = new ArrayList<>(List.of(new Item(), new Item()));
        Set<Tag> tags = new HashSet<>(Set.of(new Tag()));

        List<Long> ids() {
            return Stream.of(
                            Stream.of(id),
                            items.stream().map(item -> item.id),
                            tags.stream().map(tag -> tag.id))
                    .flatMap(ids -> ids)
                    .toList();
        }
    }

    static class Item {
        @Id
        @DistributedId
        Long id;
    }

    static class Tag {
        @Id
        @DistributedId
        long id;
    }

    record Bill(
            @Id @DistributedId(value = "bill", shardBy = "userId")
            Long id,

            long userId,
            @Version Integer version,
            @Embedded.Empty(prefix = "tax_") Tax tax,
            List<Line> lines,
            Map<String, Fee> fees) {}

    record Tax(@DistributedId String number) {}

    record Line(@Id @DistributedId Long id, Note note) {}

    record Note(@Id @DistributedId Long id) {}

    record Fee(@Id @DistributedId Long id) {}

    @ParameterizedTest
    @EnumSource(names = {"H2", "POSTGRESQL"})
    void classesGetIdsAboveTheExistingRowsAndKeepThem(Engine engine) {
        Database database = database(engine, CARTS);
        database.execute("insert into cart (id) values (5000)", "insert into item (id) values (70000)");
        try (App app = App.on(database).start()) {
            JdbcAggregateTemplate carts = app.bean(JdbcAggregateTemplate.class);
            Cart cart = new Cart();

            carts.save(cart);
            List<Long> first = cart.ids();
            cart.items.add(new Item());
            carts.save(cart);

            assertThat(cart.id).isGreaterThan(5000);
            assertThat(cart.number).isNotEmpty();
            assertThat(cart.items).allMatch(item -> item.id > 70_000);
            assertThat(cart.ids()).containsAll(first).doesNotHaveDuplicates().hasSize(5);
            assertThat(carts.findById(cart.id, Cart.class).ids()).isEqualTo(cart.ids());
            assertThat(carts.count(Cart.class)).isEqualTo(2);
        }
    }

    @Test
    void recordsAreCopiedWithTheirIdsAndKeepThem() {
        Database database = database(Engine.H2, BILLS);
        database.execute("insert into bill (id, tax_number) values (5000, '80000')");
        try (App app = App.on(database)
                .with("idgen.generators.bill.segment.shards=100")
                .start()) {
            JdbcAggregateTemplate bills = app.bean(JdbcAggregateTemplate.class);
            List<Line> lines = List.of(new Line(null, new Note(null)), new Line(7L, null));

            Bill saved = bills.save(new Bill(null, 1234, null, new Tax(null), lines, Map.of("post", new Fee(null))));
            Bill again = bills.save(saved);

            assertThat(saved.id()).isGreaterThan(5000).matches(id -> id % 100 == 34);
            assertThat(Long.parseLong(saved.tax().number())).isGreaterThan(80_000);
            assertThat(saved.lines().get(0).id()).isPositive();
            assertThat(saved.lines().get(0).note().id()).isPositive();
            assertThat(saved.lines().get(1).id()).isEqualTo(7);
            assertThat(saved.fees().get("post").id()).isPositive();
            assertThat(again)
                    .usingRecursiveComparison()
                    .ignoringFields("version")
                    .isEqualTo(saved);
            assertThat(bills.findById(saved.id(), Bill.class)).isEqualTo(again);
        }
    }

    @Test
    void anInsertKeepsAPresetIdAndAnUpdateFillsNothingInTheRoot() {
        Database database = database(Engine.H2, CARTS);
        database.execute("insert into cart (id) values (5)");
        try (App app = App.on(database).start()) {
            JdbcAggregateTemplate carts = app.bean(JdbcAggregateTemplate.class);
            Cart preset = new Cart();
            preset.id = 3L;

            carts.insert(preset);
            carts.save(carts.findById(5L, Cart.class));

            assertThat(carts.findById(3L, Cart.class).number).isNotEmpty();
            assertThat(carts.findById(5L, Cart.class).number).isNull();
        }
    }

    @Test
    void neverGoesBackWhenTheInitialValueIsLoweredAndTheRowsAreGone() {
        Database database = database(Engine.H2, CARTS);
        database.execute("insert into cart (id) values (5000)");
        long first = App.on(database).with("idgen.segment.initial-value=3000").once(AggregatesTest::saveCart);
        database.execute("delete from cart", "delete from item", "delete from tag");

        assertThat(first).isGreaterThan(5000);
        assertThat(App.on(database).once(AggregatesTest::saveCart)).isGreaterThan(first);
    }

    @Test
    void aTableThatTheGeneratorCannotPassStopsTheStart() {
        Database database = database(Engine.H2, CARTS);
        database.execute("insert into item (id) values (" + (1L << 60) + ")");

        assertThat(App.on(database).refusal()).contains("Item.id", "segment.wide");
    }

    @Test
    void everyDatabaseThatAnAggregateCouldGoToIsRead() {
        Database main = database(Engine.H2, CARTS);
        Database other = database(Engine.H2, CARTS[0], "insert into cart (id) values (900000)");
        App.Builder app = App.on(main).setUp(context -> {
            context.registerBean(
                    "main",
                    NamedParameterJdbcTemplate.class,
                    () -> new NamedParameterJdbcTemplate(context.getBean(DataSource.class)),
                    definition -> definition.setPrimary(true));
            context.registerBean(
                    "other",
                    NamedParameterJdbcTemplate.class,
                    () -> new NamedParameterJdbcTemplate(
                            new DriverManagerDataSource(other.url(), other.username(), other.password())));
        });

        assertThat(app.once(AggregatesTest::saveCart)).isGreaterThan(900_000);
    }

    @EnableJdbcAuditing
    static class Auditing {}

    record Memo(@Id @DistributedId Long id, @CreatedDate Instant created) {}

    @Test
    void auditingStillSeesANewEntity() {
        Database database = database(Engine.H2, "create table memo (id bigint primary key, created timestamp)");

        Memo memo = App.on(database)
                .configuration(Auditing.class)
                .once(app -> app.bean(JdbcAggregateTemplate.class).save(new Memo(null, null)));

        assertThat(memo).hasNoNullFieldsOrProperties();
    }

    static long saveCart(App app) {
        return app.bean(JdbcAggregateTemplate.class).save(new Cart()).id;
    }
}
