package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.alibaba.druid.pool.DruidDataSource;
import com.alibaba.druid.util.DruidPasswordCallback;
import com.alibaba.druid.wall.WallConfig;
import com.alibaba.druid.wall.WallFilter;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.Credentials;
import dev.idgen.IdGenerationException;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.apache.commons.dbcp2.BasicDataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.target.HotSwappableTargetSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.UserCredentialsDataSourceAdapter;
import org.springframework.util.ClassUtils;
import org.vibur.dbcp.ViburDBCPDataSource;

/** The ledger connects wherever the application's pool does, also later, and never waits for it. */
class ApplicationPoolsTest {

    private final Database admin = Engine.POSTGRESQL.newDatabase();
    private final String user = "shop_" + UUID.randomUUID().toString().substring(0, 8);
    private final AtomicReference<String> password = new AtomicReference<>("first");
    private final List<DataSource> pools = new ArrayList<>();

    @BeforeEach
    void createUserAndSchema() {
        admin.execute("create user " + user + " superuser password 'first'", "create schema shop");
    }

    @AfterEach
    void closePools() throws Exception {
        for (DataSource pool : pools) {
            Pool.close(pool);
        }
    }

    @ParameterizedTest
    @EnumSource
    void itFollowsConnectionPropertiesWhileThePoolIsExhausted(Pool kind) throws SQLException {
        DataSource pool = own(kind.inShopByProperty(database()));
        try (Connection theOnlyOne = pool.getConnection()) {
            assertThat(theOnlyOne.getSchema()).isEqualTo("shop");

            assertLedgerInShop(pool);
        }
    }

    @ParameterizedTest
    @EnumSource
    void itFollowsInitSqlBeforeThePoolStartsAndAfterItCloses(Pool kind) throws Exception {
        DataSource pool = own(kind.inShopByInitSql(database()));
        assertLedgerInShop(pool);

        pool.getConnection().close();
        Pool.close(pool);

        assertLedgerInShop(pool);
        await().until(() -> admin.queryLong("select count(*)" + sessions()) == 0);
    }

    @ParameterizedTest
    @EnumSource
    void itFollowsTheCatalog(Pool kind) {
        Database inUrl = Engine.MARIADB.newDatabase();
        Database shop = Engine.MARIADB.newDatabase();
        String catalog = shop.url().replaceAll(".*/|\\?.*", "");

        on(own(kind.withCatalog(inUrl, catalog))).start().close();

        assertThat(shop.queryLong("select count(*) from idgen_ledger")).isPositive();
    }

    @Test
    void itFollowsTheDefaultSchemaOfDbcp() {
        BasicDataSource pool = (BasicDataSource) own(Pool.DBCP.on(database()));
        pool.setDefaultSchema("shop");

        assertLedgerInShop(pool);
    }

    @Test
    void itFollowsTheDataSourceClassOfHikari() {
        HikariDataSource pool = own(new HikariDataSource());
        pool.setDataSourceClassName("org.postgresql.ds.PGSimpleDataSource");
        pool.addDataSourceProperty("url", admin.url() + "?currentSchema=shop");
        pool.setUsername(user);
        pool.setPassword(password.get());

        assertLedgerInShop(pool);
    }

    @Test
    void druidsFiltersNeitherBlockTheLedgerNorKeepItsConnections() throws SQLException {
        DruidDataSource pool = (DruidDataSource) own(Pool.DRUID.inShopByProperty(database()));
        WallConfig rules = new WallConfig();
        rules.setCreateTableAllow(false);
        WallFilter wall = new WallFilter();
        wall.setConfig(rules);
        pool.setProxyFilters(List.of(wall));
        pool.setFilters("stat");

        assertLedgerInShop(pool);

        await().until(() -> pool.getDataSourceStat().getConnections().isEmpty());
    }

    @Test
    void itLooksBehindWrappersOfOtherLibraries() throws SQLException {
        DataSource pool = own(Pool.HIKARI.inShopByProperty(database()));
        DataSource traced = (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    try {
                        return method.invoke(pool, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                });

        try (Connection unused = pool.getConnection()) {
            assertLedgerInShop(new LazyConnectionDataSourceProxy(traced));
        }
    }

    @Test
    void aPlainDataSourceIsUsedAsItIs() {
        Properties properties = new Properties();
        properties.setProperty("currentSchema", "shop");
        UserCredentialsDataSourceAdapter adapter = new UserCredentialsDataSourceAdapter();
        adapter.setTargetDataSource(new DriverManagerDataSource(admin.url(), properties));
        adapter.setUsername(user);
        adapter.setPassword(password.get());

        assertLedgerInShop(adapter);
    }

    @Test
    void aSingleConnectionIsNeverShared() throws SQLException {
        try (Connection connection = admin.connect()) {
            assertThat(on(new SingleConnectionDataSource(connection, true)).refusal())
                    .contains("SingleConnectionDataSource", "idgen.ledger.jdbc.url");
        }
    }

    @Test
    void anotherKindOfPoolIsCopiedOnlyIfThatLeadsToItsSchema() {
        Properties properties = new Properties();
        properties.setProperty("currentSchema", "shop");
        properties.setProperty("user", user);
        properties.setProperty("password", password.get());

        assertThat(on(vibur(pool -> pool.setDriverProperties(properties))).refusal())
                .contains(".shop", ".public", "idgen.ledger.jdbc.url");
        assertThat(schemasWithALedger()).isZero();

        on(vibur(pool -> {})).start().close();
        assertThat(admin.queryLong("select count(*) from public.idgen_ledger")).isPositive();
    }

    @Test
    void aLedgerOutsideTheApplicationsSchemaIsNotLeftBehind() {
        long earlier = App.on(admin).once(running -> running.ids().nextId());

        assertThat(on(own(Pool.DRUID.inShopByProperty(database()))).refusal())
                .contains("idgen.ledger.jdbc.table to public.idgen_ledger");
        assertThat(on(own(Pool.DRUID.inShopByProperty(database())))
                        .with("idgen.ledger.jdbc.table=public.idgen_ledger")
                        .<Long>once(running -> running.ids().nextId()))
                .isGreaterThan(earlier);
        assertThat(schemasWithALedger()).isOne();
    }

    @ParameterizedTest
    @EnumSource(names = {"HIKARI", "DRUID", "TOMCAT"})
    void itTakesANewPasswordFromThePool(Pool kind) throws SQLException {
        DataSource pool = own(kind.on(database()));
        pool.getConnection().close();

        assertSurvivesRotation(pool, () -> {
            switch (kind) {
                case HIKARI -> ((HikariDataSource) pool).setPassword(password.get());
                case DRUID -> ((DruidDataSource) pool).setPassword(password.get());
                default -> ((org.apache.tomcat.jdbc.pool.DataSource) pool).setPassword(password.get());
            }
        });
    }

    @Test
    void itTakesANewPasswordFromTheConnectionPropertiesOfDbcp() throws SQLException {
        BasicDataSource pool = (BasicDataSource) own(Pool.DBCP.on(database()));
        pool.getConnection().close();

        assertSurvivesRotation(pool, () -> pool.addConnectionProperty("password", password.get()));
    }

    @Test
    void itAsksDruidsPasswordCallback() {
        DruidDataSource pool = (DruidDataSource) own(Pool.DRUID.on(new Database(admin.url(), user, "encrypted")));
        pool.setPasswordCallback(new DruidPasswordCallback() {
            @Override
            public char[] getPassword() {
                return password.get().toCharArray();
            }
        });

        assertSurvivesRotation(pool, () -> {});
    }

    @Test
    void itAsksAHikariSubclassForItsPassword() {
        assertSurvivesRotation(
                withoutPassword(new HikariDataSource() {
                    @Override
                    public String getPassword() {
                        return password.get();
                    }
                }),
                () -> {});
    }

    @Test
    void itAsksAHikariSubclassForItsCredentials() {
        assertSurvivesRotation(
                withoutPassword(new HikariDataSource() {
                    @Override
                    public Credentials getCredentials() {
                        return Credentials.of(user, password.get());
                    }
                }),
                () -> {});
    }

    @Test
    void itAsksHikarisCredentialsProvider() throws ReflectiveOperationException {
        Method setter =
                ClassUtils.getMethodIfAvailable(HikariConfig.class, "setCredentialsProvider", (Class<?>[]) null);
        assumeTrue(setter != null, "HikariCP 7");
        HikariDataSource pool = withoutPassword(new HikariDataSource());
        setter.invoke(
                pool,
                Proxy.newProxyInstance(
                        getClass().getClassLoader(),
                        setter.getParameterTypes(),
                        (proxy, method, arguments) -> Credentials.of(user, password.get())));

        assertSurvivesRotation(pool, () -> {});
    }

    @Test
    void itFollowsAPoolThatIsSwappedBehindAProxy() {
        HotSwappableTargetSource target = new HotSwappableTargetSource(own(Pool.HIKARI.on(database())));

        assertSurvivesRotation(
                ProxyFactory.getProxy(DataSource.class, target), () -> target.swap(own(Pool.TOMCAT.on(database()))));
    }

    static class Refreshable {
        @Bean
        @Scope(scopeName = "refresh", proxyMode = ScopedProxyMode.TARGET_CLASS)
        HikariDataSource dataSource(ApplicationPoolsTest test) {
            return (HikariDataSource) test.own(Pool.HIKARI.on(test.database()));
        }
    }

    @Test
    void itFollowsAPoolInARefreshScope() {
        RefreshScope scope = new RefreshScope();

        assertSurvivesRotation(
                App.withoutDatabase()
                        .injecting()
                        .setUp(context -> {
                            context.getBeanFactory().registerScope("refresh", scope);
                            context.getBeanFactory().registerResolvableDependency(ApplicationPoolsTest.class, this);
                        })
                        .configuration(Refreshable.class),
                scope::refresh);
    }

    private void assertSurvivesRotation(DataSource source, Runnable tellThePool) {
        assertSurvivesRotation(on(source), tellThePool);
    }

    private void assertSurvivesRotation(App.Builder builder, Runnable tellThePool) {
        try (App app = builder.start()) {
            password.set("second");
            admin.execute("alter user " + user + " password 'second'");
            tellThePool.run();
            admin.execute("select pg_terminate_backend(pid, 5000)" + sessions());

            // More than is in reserve.
            await().pollDelay(Duration.ZERO)
                    .atMost(Duration.ofSeconds(30))
                    .ignoreException(IdGenerationException.class)
                    .until(() -> app.ids().nextIds(50_000).length > 0);
        }
    }

    private void assertLedgerInShop(DataSource source) {
        on(source).start().close();

        assertThat(admin.queryLong("select count(*) from shop.idgen_ledger")).isPositive();
        assertThat(schemasWithALedger()).isOne();
    }

    private long schemasWithALedger() {
        return admin.queryLong("select count(*) from pg_tables where tablename = 'idgen_ledger'");
    }

    private String sessions() {
        return " from pg_stat_activity where usename = '" + user + "'";
    }

    private HikariDataSource withoutPassword(HikariDataSource pool) {
        pool.setJdbcUrl(admin.url());
        pool.setUsername(user);
        return own(pool);
    }

    private DataSource vibur(Consumer<ViburDBCPDataSource> settings) {
        ViburDBCPDataSource pool = new ViburDBCPDataSource();
        pool.setJdbcUrl(admin.url());
        pool.setUsername(user);
        pool.setPassword(password.get());
        pool.setPoolInitialSize(1);
        settings.accept(pool);
        pool.start();
        return own(pool);
    }

    private Database database() {
        return new Database(admin.url(), user, password.get());
    }

    private <T extends DataSource> T own(T pool) {
        pools.add(pool);
        return pool;
    }

    /** Spring does not close what is registered in this way. */
    private static App.Builder on(DataSource source) {
        return App.withoutDatabase()
                .injecting()
                .setUp(context -> context.getBeanFactory().registerSingleton("dataSource", source));
    }
}
