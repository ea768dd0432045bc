package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Convert;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.StatelessSession;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.annotations.TenantId;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.hibernate.type.SqlTypes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** How gapless numbers follow their transaction, and how a scope's rows are found in each way of mapping it. */
class GaplessEntitiesTest {

    enum Kind {
        SALE,
        REFUND
    }

    static class Lower implements AttributeConverter<Kind, String> {
        @Override
        public String convertToDatabaseColumn(Kind kind) {
            return kind.name().toLowerCase(Locale.ROOT);
        }

        @Override
        public Kind convertToEntityAttribute(String code) {
            return Kind.valueOf(code.toUpperCase(Locale.ROOT));
        }
    }

    @Entity(name = "Shop")
    static class Shop {
        @Id
        Long id = 7L;

        Long getId() {
            return id;
        }
    }

    @Entity(name = "Slip")
    static class Slip {
        @Id
        @DistributedId
        Long id;

        @DistributedId(value = "a", scopeBy = "converted")
        Long a;

        @DistributedId(value = "b", scopeBy = "ordinal")
        Long b;

        @DistributedId(value = "c", scopeBy = "named")
        Long c;

        @DistributedId(value = "d", scopeBy = "bytes")
        Long d;

        @DistributedId(value = "e", scopeBy = "shop.id")
        Long e;

        @Convert(converter = Lower.class)
        Kind converted = Kind.REFUND;

        Kind ordinal = Kind.REFUND;

        @Enumerated(EnumType.STRING)
        @JdbcTypeCode(SqlTypes.NAMED_ENUM)
        Kind named = Kind.REFUND;

        @JdbcTypeCode(SqlTypes.BINARY)
        UUID bytes = new UUID(1, 2);

        @ManyToOne(fetch = FetchType.LAZY)
        @JoinColumn(name = "sold_at")
        Shop shop;
    }

    @Embeddable
    record Stamp(@DistributedId("f") Long serial, String note) {}

    @Entity(name = "Bill")
    static class Bill {
        @Id
        @DistributedId(value = "g")
        Long id;

        @DistributedId(value = "h", scopeBy = "tenant")
        long number;

        @Embedded
        Stamp stamp = new Stamp(null, "kept");

        @TenantId
        String tenant;
    }

    @Embeddable
    @SuppressWarnings("serial")
    static class Key implements Serializable {
        String shop = "a";

        @DistributedId(value = "i", scopeBy = "shop")
        Long number;

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && shop.equals(key.shop) && Objects.equals(number, key.number);
        }

        @Override
        public int hashCode() {
            return shop.hashCode();
        }
    }

    @Entity(name = "Receipt")
    static class Receipt {
        @EmbeddedId
        Key id = new Key();
    }

    public static class Acme implements CurrentTenantIdentifierResolver<String> {
        @Override
        public String resolveCurrentTenantIdentifier() {
            return "acme";
        }

        @Override
        public boolean validateExistingCurrentSessions() {
            return false;
        }
    }

    private static Database database;
    private static App app;

    @BeforeAll
    static void start() {
        database = Engine.POSTGRESQL.newDatabase();
        App.Builder builder = App.on(database)
                .entities(Shop.class, Slip.class, Bill.class, Receipt.class)
                .with(
                        "spring.jpa.hibernate.ddl-auto=create",
                        "spring.jpa.properties.hibernate.tenant_identifier_resolver=" + Acme.class.getName());
        for (String name : "a b c d e f g h i".split(" ", -1)) {
            builder.with(
                    "idgen.generators." + name + ".strategy=gapless",
                    "idgen.generators." + name + ".daily.period=never");
        }
        app = builder.start();
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    @Test
    void aScopeStartsAboveTheRowsThatHoldItAsItIsStored() {
        database.execute(
                "insert into shop values (7), (8)",
                "insert into slip (id, a, b, c, d, e, converted, ordinal, named, bytes, sold_at) values"
                        + " (-1, 10, 20, 30, 40, 50, 'refund', 1, 'REFUND', decode('00000000000000010000000000000002', 'hex'), 7),"
                        + " (-2, 99, 99, 99, 99, 99, 'sale', 0, 'SALE', decode('00000000000000020000000000000001', 'hex'), 8)");
        Slip slip = new Slip();

        app.inTransaction(entities -> {
            slip.shop = entities.getReference(Shop.class, 7L);
            entities.persist(slip);
            return slip;
        });

        assertThat(List.of(slip.a, slip.b, slip.c, slip.d, slip.e)).containsExactly(11L, 21L, 31L, 41L, 51L);
        assertThat(app.<Long>inTransaction(
                        entities -> app.ids("c").scoped("no label").nextId()))
                .isEqualTo(1);
    }

    @Test
    void aRollbackTakesItsNumbersOutOfTheEntities() {
        Bill bill = new Bill();
        Receipt receipt = new Receipt();
        assertThatThrownBy(() -> app.inTransaction(entities -> {
                    entities.persist(bill);
                    entities.persist(receipt);
                    entities.flush();
                    throw new ArithmeticException();
                }))
                .isInstanceOf(ArithmeticException.class);

        assertThat(bill).extracting("id", "number", "stamp").containsExactly(null, 0L, new Stamp(null, "kept"));
        assertThat(receipt.id).extracting("shop", "number").containsExactly("a", null);
        Bill rival = app.save(new Bill());
        assertThat(app.save(bill))
                .extracting("id", "number", "stamp.serial", "tenant")
                .containsExactly(rival.id + 1, rival.number + 1, rival.stamp.serial() + 1, "acme");
        assertThat(app.save(receipt).id.number).isEqualTo(1);
    }

    @Test
    void aRowThatWasImportedFailsOneTransactionAtMost() {
        TransactionTemplate transactions =
                new TransactionTemplate(new DataSourceTransactionManager(app.bean(DataSource.class)));
        Runnable insert = () -> transactions.executeWithoutResult(status -> new JdbcTemplate(app.bean(DataSource.class))
                .update(
                        "insert into receipt (shop, number) values ('z', ?)",
                        app.ids("i").scoped("z").nextId()));
        insert.run();
        database.execute("insert into receipt (shop, number) values ('z', 2)");

        assertThatThrownBy(insert::run).hasMessageContaining("duplicate key");
        insert.run();
    }

    @Test
    void schemasThatShareTheTableOfCountersCountApart() {
        database.execute(
                "create schema x",
                "create table x.receipt (like receipt)",
                "insert into x.receipt (shop, number) values ('t', 5)");
        List<Long> numbers = Stream.of("public", "x, public", "public", "x, public")
                .map(path -> app.<Long>inTransaction(entities -> {
                    entities.createNativeQuery("set local search_path = " + path)
                            .executeUpdate();
                    return app.ids("i").scoped("t").nextId();
                }))
                .toList();

        assertThat(numbers).containsExactly(1L, 6L, 2L, 7L);
    }

    @Test
    void aTransactionThatHasEndedGivesNoNumberButANewOneDoes() {
        TransactionTemplate fresh = new TransactionTemplate(app.bean(PlatformTransactionManager.class));
        fresh.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        List<Throwable> refusals = new ArrayList<>();
        List<Bill> saved = new ArrayList<>();
        Runnable late = () -> {
            refusals.add(catchThrowable(() -> app.ids("g").nextId()));
            saved.add(fresh.execute(status -> app.save(new Bill())));
            refusals.add(catchThrowable(() -> app.save(new Bill())));
        };

        fresh.executeWithoutResult(
                status -> TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                        late.run();
                    }

                    @Override
                    public void afterCompletion(int outcome) {
                        late.run();
                    }
                }));

        assertThat(refusals)
                .hasSize(4)
                .allSatisfy(refusal -> assertThat(refusal).hasMessageContaining("outside a transaction"));
        assertThat(saved.get(1).id).isEqualTo(saved.get(0).id + 1);
    }

    @Test
    void onlyASessionOnTheConnectionOfTheTransactionGetsANumber() {
        SessionFactory sessions = app.bean(EntityManagerFactory.class).unwrap(SessionFactory.class);
        Receipt receipt = new Receipt();
        receipt.id.shop = "s";

        app.inTransaction(entities -> {
            try (StatelessSession other = sessions.openStatelessSession()) {
                assertThatThrownBy(() -> other.insert(receipt)).hasMessageContaining("does not use the connection");
            }
            return entities.unwrap(Session.class).doReturningWork(connection -> {
                try (StatelessSession same = sessions.openStatelessSession(connection)) {
                    return same.insert(receipt);
                }
            });
        });

        assertThat(receipt.id.number).isEqualTo(1);
    }
}
