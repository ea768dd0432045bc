package dev.idgen.tests;

import static dev.idgen.tests.MybatisTakeoverTest.ALL_AT_ONCE;
import static dev.idgen.tests.MybatisTakeoverTest.FIRST;
import static dev.idgen.tests.MybatisTakeoverTest.LAST;
import static dev.idgen.tests.MybatisTakeoverTest.START;
import static dev.idgen.tests.Stacks.database;
import static org.assertj.core.api.Assertions.assertThat;

import com.mybatisflex.annotation.Id;
import com.mybatisflex.annotation.InsertListener;
import com.mybatisflex.annotation.KeyType;
import com.mybatisflex.annotation.Table;
import com.mybatisflex.core.BaseMapper;
import com.mybatisflex.core.datasource.FlexDataSource;
import com.mybatisflex.spring.FlexSqlSessionFactoryBean;
import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class MybatisFlexTest {

    @Table("account")
    public static class Account {
        @Id(keyType = KeyType.Auto)
        Long id;

        String name = "Ann";
    }

    @Table(value = "order", onInsert = SetBuyer.class)
    public static class Order {
        @Id(keyType = KeyType.Auto)
        @DistributedId
        Long id;

        @DistributedId(value = "receipt", shardBy = "buyer")
        Long receipt;

        long buyer;
    }

    public static class SetBuyer implements InsertListener {
        @Override
        public void onInsert(Object order) {
            ((Order) order).buyer += 3;
        }
    }

    interface Accounts extends BaseMapper<Account> {}

    interface Orders extends BaseMapper<Order> {}

    @Test
    void idsStartAboveTheRowsOfEachDataSource() {
        String table = "create table account (id bigint auto_increment primary key, name varchar(9))";
        Database east = database(Engine.H2, table);
        Database west = database(Engine.H2, table, "insert into account (id) values (500000)");
        FlexDataSource router =
                new FlexDataSource("east", new DriverManagerDataSource(east.url(), east.username(), east.password()));
        router.addDataSource("west", new DriverManagerDataSource(west.url(), west.username(), west.password()));
        Account account = new Account();
        try (App app = Stacks.withFactory(Stacks.withMappers(east, Accounts.class), FlexSqlSessionFactoryBean.class)
                .bean(DataSource.class, () -> router)
                .with(ALL_AT_ONCE)
                .start()) {
            app.bean(Accounts.class).insert(account);
        }

        assertThat(account.id).isBetween(500_001L, LAST).isEqualTo(east.queryLong("select id from account"));
    }

    @Test
    void annotatedAndTakenOverKeysGetIntoEachKindOfInsert() {
        Database database = database(
                Engine.MARIADB,
                "create table account (id bigint auto_increment primary key, name varchar(9))",
                "create table `order` (id bigint auto_increment primary key, receipt bigint, buyer bigint)");
        List<Account> accounts = Stream.generate(Account::new).limit(5).toList();
        List<Order> orders = Stream.generate(Order::new).limit(4).toList();
        accounts.get(0).id = 42L;
        try (App app = Stacks.withFactory(
                        Stacks.withMappers(database, Accounts.class, Orders.class), FlexSqlSessionFactoryBean.class)
                .with(ALL_AT_ONCE, START, "idgen.generators.receipt.segment.shards=4")
                .start()) {
            app.bean(Accounts.class).insertSelective(accounts.get(0));
            app.bean(Accounts.class).insert(accounts.get(1));
            app.bean(Accounts.class).insertSelective(accounts.get(2));
            app.bean(Accounts.class).insertBatch(accounts.subList(3, 5));
            app.bean(Orders.class).insert(orders.get(0));
            app.bean(Orders.class).insertSelective(orders.get(1));
            app.bean(Orders.class).insertBatch(orders.subList(2, 4));
        }

        long first = accounts.get(1).id;
        assertThat(first).isBetween(FIRST, LAST);
        assertThat(database.queryLongs("select id from account order by id"))
                .containsExactly(42L, first, first + 1, first + 2, first + 3)
                .isEqualTo(accounts.stream().map(account -> account.id).toList());
        assertThat(database.queryLongs("select id from `order` order by id"))
                .allMatch(id -> id >= FIRST && id < LAST)
                .isEqualTo(orders.stream().map(order -> order.id).toList());
        assertThat(database.queryLongs("select receipt from `order` where buyer = 3 and receipt % 4 = 3 order by id"))
                .isEqualTo(orders.stream().map(order -> order.receipt).toList());
    }
}
