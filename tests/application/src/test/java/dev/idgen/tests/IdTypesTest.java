package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** The types that a JPA property can have, and the ones that it cannot. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ExtendWith(OutputCaptureExtension.class)
class IdTypesTest {

    @Entity(name = "Numbers")
    static class Numbers {
        @Id
        @DistributedId
        BigInteger id;

        @DistributedId
        @Column(precision = 6, scale = 2)
        BigDecimal amount;

        @DistributedId
        short small;
    }

    @Embeddable
    record OrderId(long number) implements Serializable {}

    @Embeddable
    record Code(String text) {}

    @Embeddable
    record Token(UUID token) {}

    @Embeddable
    record Tax(String office, @DistributedId Long taxNumber) {}

    @Embeddable
    static class Billing {
        @Embedded
        Tax tax = new Tax("north", null);
    }

    /** Its column holds the number with a prefix. */
    record Reference(long number) {}

    static class ReferenceText implements AttributeConverter<Reference, String> {
        @Override
        public String convertToDatabaseColumn(Reference reference) {
            return reference == null ? null : "C-" + reference.number();
        }

        @Override
        public Reference convertToEntityAttribute(String text) {
            return text == null ? null : new Reference(Long.parseLong(text.replace("C-", "")));
        }
    }

    @Entity(name = "Sale")
    static class Sale {
        @EmbeddedId
        @DistributedId
        OrderId id;

        @Embedded
        @DistributedId("code")
        Code code;

        @Embedded
        @DistributedId
        Token token;

        @Convert(converter = ReferenceText.class)
        @DistributedId("code")
        Reference reference;

        @Embedded
        Billing billing = new Billing();

        String note;
    }

    @MappedSuperclass
    abstract static class Identifier<T extends Serializable> implements Serializable {
        private static final long serialVersionUID = 1;

        T content;

        @Override
        public boolean equals(Object other) {
            return other instanceof Identifier<?> id && Objects.equals(content, id.content);
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(content);
        }
    }

    @Embeddable
    static class CustomerId extends Identifier<Long> {
        private static final long serialVersionUID = 1;
    }

    @Entity(name = "Customer")
    static class Customer {
        @EmbeddedId
        @DistributedId
        CustomerId id = new CustomerId();
    }

    @Entity(name = "Sharded")
    static class Sharded {
        @Id
        @DistributedId(value = "sharded", shardBy = "sale.id")
        Long id;

        @ManyToOne
        Sale sale;

        @DistributedId(value = "sharded", shardBy = "region")
        Long byRegion;

        BigDecimal region;
    }

    @Entity(name = "Misformatted")
    static class Misformatted {
        @Id
        Long id = 1L;

        @Convert(converter = ReferenceText.class)
        @DistributedId
        Reference reference;
    }

    @Entity(name = "OldShort")
    static class OldShort {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Short id;
    }

    @Entity(name = "OldDecimal")
    static class OldDecimal {
        @Id
        @GeneratedValue(strategy = GenerationType.SEQUENCE)
        BigDecimal id;
    }

    @Entity(name = "OldInteger")
    static class OldInteger {
        @Id
        @GeneratedValue
        BigInteger id;
    }

    private final Database database = withRows(Engine.H2.newDatabase());
    private final App app = App.on(database)
            .entities(
                    Numbers.class,
                    Sale.class,
                    Customer.class,
                    Sharded.class,
                    Misformatted.class,
                    OldShort.class,
                    OldDecimal.class,
                    OldInteger.class)
            .with("idgen.generators.code.format.prefix=C-", "idgen.generators.sharded.segment.shards=10")
            .with("idgen.jpa.takeover.mode=all-at-once")
            .start();

    private static Database withRows(Database database) {
        database.execute(
                "create table sale (number bigint primary key, reference varchar(255))",
                "insert into sale values (7000, 'C-9000')",
                "create table old_short (id smallint generated by default as identity primary key)",
                "insert into old_short values (300)");
        return database;
    }

    @AfterAll
    void stop() {
        app.close();
    }

    @Test
    void largeAndSmallNumbersAreFilled() {
        Numbers numbers = app.save(new Numbers());

        assertThat(numbers.id).isPositive();
        assertThat(numbers.amount).isBetween(BigDecimal.ONE, BigDecimal.valueOf(9999));
        assertThat(numbers.small).isPositive();
    }

    @Test
    void valueObjectsStartAboveTheirRowsAndAreStored() {
        Sale sale = app.save(new Sale());
        Sale merged = app.inTransaction(entities -> entities.merge(new Sale()));

        for (Sale saved : List.of(sale, merged)) {
            assertThat(saved.id.number()).isGreaterThan(7000);
            assertThat(saved.code.text()).startsWith("C-");
            assertThat(saved.token.token().version()).isEqualTo(7);
            assertThat(saved.reference.number()).isGreaterThan(9000);
            assertThat(saved.billing.tax.office()).isEqualTo("north");
            assertThat(saved.billing.tax.taxNumber()).isPositive();
            assertThat(app.<Sale>inTransaction(entities -> entities.find(Sale.class, saved.id)))
                    .usingRecursiveComparison()
                    .isEqualTo(saved);
        }
    }

    @Test
    void anEmptyValueObjectCountsAsUnsetAndAFullOneAsPreset() {
        Customer preset = new Customer();
        preset.id.content = 987_654L;

        assertThat(app.save(new Customer()).id.content).isPositive();
        assertThatThrownBy(() -> app.save(preset)).hasMessageContaining("Customer.id is already set");
    }

    @Test
    void aMissingEmbeddableIsCreated() {
        Sale sale = new Sale();
        sale.billing = null;

        assertThat(app.save(sale).billing.tax.taxNumber()).isPositive();
    }

    @Test
    void hqlFillsValueObjects() {
        app.inTransaction(entities ->
                entities.createQuery("insert into Sale (note) values ('hql')").executeUpdate()
                        + entities.createQuery("insert into Sale (note) select note from Sale where note = 'hql'")
                                .executeUpdate());

        assertThat(database.queryLongs("select number from sale where note = 'hql' and text like 'C-%'"
                        + " and reference like 'C-%' and token is not null and tax_number > 0"))
                .hasSize(2)
                .allMatch(number -> number > 7000);
    }

    @Test
    void hqlKeepsAValueObjectThatItNames() {
        app.inTransaction(entities -> entities.createQuery("insert into Sale (id.number, note) values (1, 'own')")
                        .executeUpdate()
                + entities.createQuery("insert into Sale (id, note) values (:id, 'own')")
                        .setParameter("id", new OrderId(2))
                        .executeUpdate());

        assertThat(database.queryLongs("select number from sale where note = 'own' order by number"))
                .containsExactly(1L, 2L);
    }

    @Test
    void shardKeysHaveTheSameTypes() {
        Sharded sharded = new Sharded();
        sharded.sale = app.save(new Sale());
        sharded.region = new BigDecimal("47.00");
        Sharded fraction = new Sharded();
        fraction.sale = sharded.sale;
        fraction.region = new BigDecimal("47.50");

        app.save(sharded);

        assertThat(sharded.id % 10).isEqualTo(sharded.sale.id.number() % 10);
        assertThat(sharded.byRegion % 10).isEqualTo(7);
        assertThatThrownBy(() -> app.save(fraction)).hasMessageContaining("whole number");
    }

    @Test
    void aConverterThatWouldStoreSomethingElseIsRefused() {
        assertThatThrownBy(() -> app.save(new Misformatted()))
                .hasMessageContainingAll("Misformatted.reference", "would store", "format.prefix");
    }

    @Test
    void aTakeoverFillsTheSameNumbers() {
        long before = app.ids().nextId();

        assertThat(app.save(new OldShort()).id).isBetween((short) 301, (short) 1000);
        assertThat(app.save(new OldDecimal()).id.longValue())
                .isGreaterThan(7000)
                .isNotEqualTo(before);
        assertThat(app.save(new OldInteger()).id.longValue()).isGreaterThan(7000);
    }

    @Embeddable
    static class Stamp {
        @DistributedId
        Long serial;
    }

    @Entity(name = "Wrong")
    static class Wrong {
        @Id
        @DistributedId(shardBy = "nobody")
        Double id;

        @DistributedId("code")
        UUID token;

        @DistributedId(shardBy = "name")
        Long byName;

        String name;

        @DistributedId
        @ManyToOne
        Numbers numbers;

        @ElementCollection
        List<Stamp> stamps;

        @DistributedId("undeclared")
        Long other;
    }

    @Test
    void oneStartNamesAllThatCannotBeFilled() {
        assertThat(App.on(Engine.H2.newDatabase())
                        .entities(Wrong.class, Numbers.class)
                        .refusal())
                .contains(
                        "Wrong.id is a Double",
                        "no property 'nobody'",
                        "Wrong.token is a UUID",
                        "'name', which is a String",
                        "Wrong.numbers is not mapped to one column",
                        "Stamp.serial is in an element collection",
                        "'undeclared'");
    }

    @Entity(name = "OldDouble")
    static class OldDouble {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Double id;
    }

    @Test
    void aDryRunListsATypeThatCannotBeFilledAndLeavesItsEntityWorking(CapturedOutput log) {
        Database old = Engine.H2.newDatabase();
        old.execute("create table old_double (id bigint generated by default as identity primary key)");

        double id = App.on(old)
                .entities(OldDouble.class)
                .with("idgen.jpa.takeover.mode=dry-run", "spring.jpa.hibernate.ddl-auto=none")
                .once(running -> running.save(new OldDouble()).id);

        assertThat(id).isEqualTo(1);
        assertThat(log.getOut()).contains("REFUSED", "OldDouble.id is a Double");
    }
}
