package dev.idgen.tests;

import static dev.idgen.tests.MybatisTakeoverTest.ALL_AT_ONCE;
import static dev.idgen.tests.MybatisTakeoverTest.FIRST;
import static dev.idgen.tests.MybatisTakeoverTest.START;
import static dev.idgen.tests.Stacks.database;
import static org.assertj.core.api.Assertions.assertThat;

import com.baomidou.mybatisplus.annotation.FieldFill;
import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.handlers.MetaObjectHandler;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.toolkit.GlobalConfigUtils;
import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.reflection.MetaObject;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.Test;

class MybatisPlusTest {

    private static final String TAKEOVER = "idgen.mybatis-plus.takeover=true";
    private static final int TIMESTAMP_SHIFT = 22;

    private final Database database = database(
            Engine.H2,
            "create table customer (customer_id bigint primary key, name varchar(9))",
            "create table coupon (id varchar(20) primary key)",
            "create table invoice (id bigint primary key, serial_no varchar(30))",
            "create table visit (id bigint auto_increment primary key, page varchar(9))");

    @TableName("customer")
    public static class Customer {
        @TableId(value = "customer_id", type = IdType.ASSIGN_ID)
        public Long id;

        String name = "Ann";
    }

    /** ASSIGN_ID is the default. */
    public static class Coupon {
        String id;
    }

    public static class Invoice {
        @TableId
        @DistributedId
        Long id;

        @DistributedId
        String serialNo;
    }

    public static class Visit {
        @TableId(type = IdType.AUTO)
        public Long id;

        String page = "/";
    }

    @TableName("visit")
    public static class Torn {
        @TableId(type = IdType.AUTO)
        @DistributedId
        Long id;

        String page = "/";
    }

    interface Customers extends BaseMapper<Customer> {}

    interface Coupons extends BaseMapper<Coupon> {}

    interface Invoices extends BaseMapper<Invoice> {}

    interface Visits extends BaseMapper<Visit> {}

    interface Torns extends BaseMapper<Torn> {}

    private App.Builder app(Class<?>... mappers) {
        return BootLine.mybatisPlus(Stacks.withMappers(database, mappers));
    }

    private static long insertCustomer(App app) {
        Customer customer = new Customer();
        app.bean(Customers.class).insert(customer);
        return customer.id;
    }

    @Test
    void oneLineSwitchesAssignedIdsAndTheySortAfterTheOldOnes() {
        long old = app(Customers.class).once(MybatisPlusTest::insertCustomer);
        String oldCoupon = IdWorker.getIdStr();
        database.execute("insert into coupon values ('" + oldCoupon + "')");
        assertThat(old).isBetween(1L << 53, IdWorker.getId());

        try (App app =
                app(Customers.class, Coupons.class, Visits.class).with(TAKEOVER).start()) {
            List<Customer> batch = List.of(new Customer(), new Customer());
            Customer preset = new Customer();
            preset.id = 42L;
            Coupon coupon = new Coupon();
            Visit visit = new Visit();

            long first = insertCustomer(app);
            app.bean(Customers.class).insert(batch);
            app.bean(Customers.class).insert(preset);
            app.bean(Coupons.class).insert(coupon);
            app.bean(Visits.class).insert(visit);

            assertThat(database.queryLongs("select customer_id from customer order by 1"))
                    .containsExactly(42L, old, first, first + 1, first + 2);
            assertThat(batch).extracting(customer -> customer.id).containsExactly(first + 1, first + 2);
            assertThat(first)
                    .as("clear of what old instances go on making")
                    .isGreaterThan(IdWorker.getId() + (Duration.ofDays(365).toMillis() << TIMESTAMP_SHIFT));
            assertThat(coupon.id)
                    .isGreaterThan(oldCoupon)
                    .hasSameSizeAs(oldCoupon)
                    .startsWith("50000");
            assertThat(visit.id).isEqualTo(1);
        }
    }

    @Test
    void theTakeoverCanKeepTimeBasedIds() {
        long old = IdWorker.getId() - (Duration.ofMinutes(1).toMillis() << TIMESTAMP_SHIFT);
        database.execute("insert into customer (customer_id) values (" + old + ")");
        String snowflake = "idgen.generators.mybatis-plus.strategy=snowflake";

        assertThat(app(Customers.class).with(TAKEOVER, snowflake).refusal()).contains("Customer.id");
        assertThat(app(Customers.class)
                        .with(TAKEOVER, snowflake, "idgen.snowflake.layout=mybatis-plus")
                        .once(MybatisPlusTest::insertCustomer))
                .isBetween(old + 1, old + (Duration.ofHours(1).toMillis() << TIMESTAMP_SHIFT));
    }

    @Test
    void theOtherTakeoverSwitchesAutoIncrementKeys() {
        List<Visit> visits = List.of(new Visit(), new Visit(), new Visit());
        try (App app =
                app(Visits.class, Customers.class).with(ALL_AT_ONCE, START).start()) {
            app.bean(Visits.class).insert(visits.get(0));
            app.bean(Visits.class).insert(visits.subList(1, 3));

            assertThat(insertCustomer(app)).isBetween(1L << 53, IdWorker.getId());
        }

        assertThat(database.queryLongs("select id from visit order by id"))
                .containsExactly(FIRST, FIRST + 1, FIRST + 2)
                .isEqualTo(visits.stream().map(visit -> visit.id).toList());
    }

    @TableName("t_2024")
    public static class Yearly {
        Long id;
        String name = "Ann";
    }

    interface Yearlies extends BaseMapper<Yearly> {
        @Insert("insert into t_2024 (id, name) select #{id}, max(name) from t_2024")
        void insertBySelect(Yearly row);

        @Insert("insert into t_2024 set name = #{name}, id = #{id}")
        void insertBySet(Yearly row);

        @Insert("insert into t_2024 values (#{id}, #{name})")
        void insertByPosition(Yearly row);

        @Insert("merge into t_2024 (id) key (id) values (#{id})")
        void merge(Yearly row);
    }

    @Test
    void theMappingNamesTheColumnForAnyFormOfStatement() {
        database.execute("create table t_2024 (id bigint primary key, name varchar(9))");
        List<Yearly> rows = Stream.generate(Yearly::new).limit(5).toList();
        try (App app = app(Yearlies.class).with(TAKEOVER).start()) {
            Yearlies yearlies = app.bean(Yearlies.class);

            yearlies.insert(rows.get(0));
            yearlies.insertBySelect(rows.get(1));
            yearlies.insertBySet(rows.get(2));
            yearlies.insertByPosition(rows.get(3));
            yearlies.merge(rows.get(4));
        }

        assertThat(database.queryLongs("select id from t_2024 where id >= 5e18 order by id"))
                .isEqualTo(rows.stream().map(row -> row.id).toList());
    }

    public static class Basket {
        @TableId
        @DistributedId(value = "basket", shardBy = "userId")
        Long id;

        @TableField(fill = FieldFill.INSERT)
        Long userId;
    }

    interface Baskets extends BaseMapper<Basket> {}

    static final class NextUser implements MetaObjectHandler {
        private long user = 4;

        @Override
        public void insertFill(MetaObject entity) {
            entity.setValue("userId", ++user);
        }

        @Override
        public void updateFill(MetaObject entity) {
            throw new AssertionError("Nothing is updated.");
        }
    }

    @Test
    void aHandlerMaySetTheShardKey() {
        database.execute("create table basket (id bigint primary key, user_id bigint)");
        List<Basket> baskets = List.of(new Basket(), new Basket(), new Basket());
        try (App app = app(Baskets.class)
                .with("idgen.generators.basket.segment.shards=16")
                .start()) {
            GlobalConfigUtils.getGlobalConfig(app.bean(SqlSessionFactory.class).getConfiguration())
                    .setMetaObjectHandler(new NextUser());

            app.bean(Baskets.class).insert(baskets.get(0));
            app.bean(Baskets.class).insert(baskets.subList(1, 3));
        }

        assertThat(baskets).extracting(basket -> basket.id % 16).containsExactly(5L, 6L, 7L);
        assertThat(database.queryLongs("select id from basket where id < 1e9 order by user_id"))
                .isEqualTo(baskets.stream().map(basket -> basket.id).toList());
    }

    @Test
    void idsThatABrowserWouldRoundGoOutAsStrings() {
        Customer customer = new Customer();
        Visit visit = new Visit();
        try (App app = app(Customers.class, Visits.class)
                .with(TAKEOVER, ALL_AT_ONCE, "idgen.segment.wide=true")
                .start()) {
            app.bean(Customers.class).insert(customer);
            app.bean(Visits.class).insert(visit);

            assertThat(BootLine.json(app, customer)).contains("\"id\":\"" + customer.id + "\"");
            assertThat(BootLine.json(app, visit)).contains("\"id\":\"" + visit.id + "\"");
        }
    }

    public static class Narrow {
        Integer id;
    }

    interface Narrows extends BaseMapper<Narrow> {}

    @Test
    void aKeyTooNarrowForTheTakeoverStopsTheStart() {
        assertThat(app(Narrows.class).with(TAKEOVER).refusal()).contains("Narrow.id", "not Integer");
    }

    @Test
    void theAnnotationStartsAboveTheExistingRows() {
        database.execute("insert into invoice values (5000, '7000')");
        Invoice invoice = new Invoice();
        Torn torn = new Torn();
        try (App app = app(Invoices.class, Torns.class).start()) {
            app.bean(Invoices.class).insert(invoice);

            app.bean(Torns.class).insert(torn);
        }

        assertThat(invoice.id).isBetween(5001L, 100_000L);
        assertThat(torn.id).isGreaterThan(5000).isEqualTo(database.queryLong("select id from visit"));
        assertThat(database.queryLong("select serial_no from invoice where id = " + invoice.id))
                .isGreaterThan(7000);
    }

    @Test
    void aTableOfOldSnowflakesStopsTheStartOfANarrowGenerator() {
        database.execute("insert into invoice (id) values (" + IdWorker.getId() + ")");

        assertThat(app(Invoices.class).refusal()).contains("Invoice.id", "segment.wide");
    }
}
