package dev.idgen.tests;

import static dev.idgen.tests.Stacks.assertRefusal;
import static dev.idgen.tests.Stacks.database;
import static dev.idgen.tests.Stacks.mybatis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.SelectKey;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

class MappersTest {

    static final String USERS = "create table users (id bigint primary key, name varchar(99), root_id bigint)";
    private static final String OLD_USER = "insert into users (id) values (5000)";

    public static class User {
        @DistributedId
        Long id;

        String name;
    }

    public static class Import<T> {
        List<T> rows;
    }

    interface Users {
        @Insert("insert into users (id, name) values (#{id}, #{name})")
        void insert(User user);

        @Insert("<script>insert into users (name, id) values <foreach collection='list' item='u' separator=','>"
                + "(concat('(?, ', 'it''s'), #{u.id})</foreach></script>")
        void insertList(List<User> users);

        @Insert("<script>insert into users (id) values <foreach collection='array' item='u' separator=','>"
                + "(#{u.id})</foreach></script>")
        void insertArray(User[] users);

        @Insert("/* who? */ INSERT INTO users (root_id, name, id) VALUES (#{user.id}, #{name}, #{user.id})")
        void insertNamed(@Param("name") String name, @Param("user") User user);

        @Insert("<script>insert into users (id) values <foreach collection='groups' item='group' separator=','>"
                + "<foreach collection='group' item='u' separator=','>(#{u.id})</foreach></foreach></script>")
        void insertNested(@Param("groups") List<List<User>> groups);

        @Insert("<script>insert into users (id) values <foreach collection='rows' item='u' separator=','>"
                + "(#{u.id})</foreach></script>")
        void insertWrapped(Import<User> users);

        @Insert("<script>insert into users (<if test='id != null'>id,</if> name)"
                + " values (<if test='id != null'>#{id},</if> #{name})</script>")
        void insertSelective(User user);

        @Update("update users set name = #{name} where id = #{id}")
        int update(User user);

        @Insert("insert into users (id, name) values (1, #{name})")
        void log(User user);

        @Insert("insert into users (id) values (#{id})")
        @SelectKey(statement = "select 7", keyProperty = "id", before = true, resultType = Long.class)
        void insertSelected(User user);

        @Insert("merge into users (id) key (id) values (#{id})")
        void insertMerged(User user);

        @Insert("insert into users_${id % 2} (id) values (#{id})")
        void insertSharded(User user);

        @Insert("insert into renamed_by_a_plugin (id) values (#{id})")
        void insertElsewhere(User user);
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "POSTGRESQL"})
    void fillsEachIdOnceAboveTheExistingRows(Engine engine) {
        Database database = database(engine, USERS, OLD_USER);
        List<User> all = Stream.generate(User::new).limit(14).toList();
        try (App app = mybatis(database, Users.class).start()) {
            Users users = app.bean(Users.class);
            Import<User> wrapped = new Import<>();
            wrapped.rows = all.subList(9, 11);

            users.insert(all.get(0));
            users.insertList(all.subList(1, 3));
            users.insertArray(all.subList(3, 5).toArray(User[]::new));
            users.insertNamed("Ann", all.get(5));
            users.insertNested(List.of(all.subList(6, 8), all.subList(8, 9)));
            users.insertWrapped(wrapped);
            users.insertSelective(all.get(11));
            try (SqlSession batch = app.bean(SqlSessionFactory.class).openSession(ExecutorType.BATCH)) {
                all.subList(12, 14).forEach(batch.getMapper(Users.class)::insert);
                batch.commit();
            }
        }

        List<Long> ids = all.stream().map(user -> user.id).toList();
        assertThat(ids).isSorted().allMatch(id -> id > 5000 && id < 10_000);
        assertThat(ids.get(13) - ids.get(0)).isEqualTo(13);
        assertThat(database.queryLongs("select id from users where id > 5000 order by id"))
                .isEqualTo(ids);
    }

    @Test
    void keepsAPresetIdAndLeavesOtherStatementsAlone() {
        Database database = database(Engine.H2, USERS);
        User preset = new User();
        preset.id = 42L;
        User unsaved = new User();
        try (App app = mybatis(database, Users.class).start()) {
            app.bean(Users.class).insert(preset);
            app.bean(Users.class).log(unsaved);
            assertThat(app.bean(Users.class).update(unsaved)).isZero();
        }

        assertThat(preset.id).isEqualTo(42);
        assertThat(unsaved.id).isNull();
        assertThat(database.queryLongs("select id from users order by id")).containsExactly(1L, 42L);
    }

    @Test
    void neverGoesBackWhenTheInitialValueIsLoweredAndTheRowsAreGone() {
        Database database = database(Engine.H2, USERS, OLD_USER);
        long first = mybatis(database, Users.class)
                .with("idgen.segment.initial-value=3000")
                .once(MappersTest::insertUser);
        database.execute("delete from users");

        assertThat(first).isGreaterThan(5000);
        assertThat(mybatis(database, Users.class).once(MappersTest::insertUser)).isGreaterThan(first);
    }

    @Test
    void checksTheTableAgainAfterAStopAndStart() {
        Database database = database(Engine.H2, USERS);
        try (App app = mybatis(database, Users.class).start()) {
            insertUser(app);
            app.context().stop();
            database.execute("insert into users (id) values (9000000)");
            app.context().start();

            assertThat(insertUser(app)).isGreaterThan(9_000_000);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"com.zaxxer.hikari.HikariDataSource", "org.apache.commons.dbcp2.BasicDataSource"})
    void theFirstInsertsSucceedWhileTheyHoldTheWholePool(String pool) {
        Database database = database(Engine.H2, USERS, OLD_USER);
        try (App app = mybatis(database, Others.class)
                .with("spring.datasource.type=" + pool, "spring.datasource.dbcp2.max-total=2")
                .with("spring.datasource.hikari.maximum-pool-size=2", "idgen.timeout=20s")
                .start()) {
            Phaser bothHoldAConnection = new Phaser(2);

            List<Long> ids = Threads.together(
                    16,
                    index -> app.bean(TransactionTemplate.class).execute(transaction -> {
                        if (bothHoldAConnection.getPhase() == 0) {
                            bothHoldAConnection.arriveAndAwaitAdvance();
                        }
                        User user = new User();
                        app.bean(Others.class).insert(user);
                        return user.id;
                    }));

            assertThat(ids).doesNotHaveDuplicates().allMatch(id -> id > 5000);
        }
    }

    static long insertUser(App app) {
        User user = new User();
        app.bean(Users.class).insert(user);
        return user.id;
    }

    record Frozen(@DistributedId Long id) {}

    public static class Misdeclared {
        @DistributedId(column = "users; drop table users.id")
        Long id;
    }

    interface Others {
        @Insert("insert into users (id) values (#{id})")
        void insert(Object entity);

        @Insert("insert into users (id, root_id) values (#{a.id}, #{b.id})")
        void insertBoth(@Param("a") Object one, @Param("b") Object other);
    }

    @Test
    void refusesWhatItCannotMakeSafe() {
        Database database = database(Engine.H2, USERS);
        User user = new User();
        try (App app = mybatis(database, Users.class, Others.class).start()) {
            Users users = app.bean(Users.class);
            Others others = app.bean(Others.class);

            assertRefusal(() -> users.insertSelected(user)).contains("insertSelected", "selectKey");
            assertRefusal(() -> users.insertMerged(user)).contains("column = \"users.id\"");
            assertRefusal(() -> users.insertSharded(user)).contains("idgen.tables.parts.users");
            assertRefusal(() -> users.insertElsewhere(user)).contains("renamed_by_a_plugin", "tables.largest-id");
            assertRefusal(() -> others.insert(new Frozen(null))).contains("Frozen.id is in a record");
            assertRefusal(() -> others.insert(new Misdeclared())).contains("names no column");
            assertRefusal(() -> others.insertBoth(user, new Shared())).contains("User.id and Shared.id");
        }

        assertThat(user.id).isNull();
        assertThat(database.queryLong("select count(*) from users")).isZero();
    }

    public static class Declared {
        @DistributedId(column = "users.id")
        Long id;
    }

    interface Merges {
        @Insert("merge into users (id) key (id) values (#{id})")
        void merge(Declared user);
    }

    @Test
    void theAnnotationNamesTheColumnForAnyOtherStatement() {
        Database database = database(Engine.H2, USERS, OLD_USER);
        Declared user = new Declared();
        try (App app = mybatis(database, Merges.class).start()) {
            app.bean(Merges.class).merge(user);
        }

        assertThat(database.queryLongs("select id from users order by id")).containsExactly(5000L, user.id);
    }

    public static class Order {
        @DistributedId(value = "order", shardBy = "userId")
        long id;

        long userId;
        String number;

        @DistributedId
        UUID token;

        List<User> watchers = List.of(new User());

        @DistributedId("order-no")
        public String getNumber() {
            return number;
        }
    }

    interface Orders {
        @Insert(
                "insert into orders_0${id % 2} (id) values (#{id});"
                        + " insert into receipts (number, token) values (#{number}, #{token, typeHandler=org.apache.ibatis.type.ObjectTypeHandler})")
        void insert(Order order);
    }

    @Test
    void fillsNumberedTablesByShardAndPlainColumns() {
        Database database = database(
                Engine.H2,
                "create table orders_00 (id bigint primary key)",
                "create table orders_01 (id bigint primary key)",
                "create table receipts (number varchar(30), token uuid)",
                "insert into orders_00 values (5000)",
                "insert into receipts (number) values ('ORD70')");
        Order order = new Order();
        order.userId = 7;
        try (App app = mybatis(database, Orders.class)
                .with(
                        "idgen.tables.parts.orders=orders_{00..01}",
                        "idgen.generators.order.segment.shards=2",
                        "idgen.generators.order-no.format.prefix=ORD")
                .start()) {
            app.bean(Orders.class).insert(order);

            assertThat(app.bean(JdbcTemplate.class).queryForObject("select max(token) from receipts", UUID.class))
                    .isEqualTo(order.token);
        }

        assertThat(order.id).isOdd().isGreaterThan(5000).isEqualTo(database.queryLong("select id from orders_01"));
        assertThat(Long.parseLong(order.number.substring("ORD".length()))).isGreaterThan(70);
        assertThat(order.token.version()).isEqualTo(7);
        assertThat(order.watchers.get(0).id).isNull();
    }

    @Entity
    @Table(name = "users")
    public static class Shared {
        @Id
        @DistributedId
        Long id;
    }

    @Test
    void oneClassServesJpaAndMybatis() {
        Database database = database(Engine.H2, USERS, OLD_USER);
        try (App app = mybatis(database, Others.class).entities(Shared.class).start()) {
            Shared mapped = new Shared();

            Shared persisted = app.save(new Shared());
            app.bean(Others.class).insert(mapped);

            assertThat(persisted.id).isGreaterThan(5000);
            assertThat(mapped.id).isEqualTo(persisted.id + 1);
        }
    }
}
