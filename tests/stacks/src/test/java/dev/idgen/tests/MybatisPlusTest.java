package dev.idgen.tests;

import static dev.idgen.tests.Stacks.assertRefusal;
import static dev.idgen.tests.Stacks.database;
import static org.assertj.core.api.Assertions.assertThat;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.time.Duration;
import java.util.List;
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
        Long id;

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
        Long id;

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
        try (App app = app(Invoices.class, Torns.class).start()) {
            app.bean(Invoices.class).insert(invoice);

            assertRefusal(() -> app.bean(Torns.class).insert(new Torn())).contains("Torn.id", "IdType.AUTO");
        }

        assertThat(invoice.id).isBetween(5001L, 100_000L);
        assertThat(database.queryLong("select serial_no from invoice where id = " + invoice.id))
                .isGreaterThan(7000);
    }

    @Test
    void aTableOfOldSnowflakesStopsTheStartOfANarrowGenerator() {
        database.execute("insert into invoice (id) values (" + IdWorker.getId() + ")");

        assertThat(app(Invoices.class).refusal()).contains("Invoice.id", "segment.wide");
    }
}
