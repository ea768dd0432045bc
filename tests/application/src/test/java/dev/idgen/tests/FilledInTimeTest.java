package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PrePersist;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.NaturalId;
import org.hibernate.envers.Audited;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A value that idgen fills is there when the rest of JPA needs it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FilledInTimeTest {

    static class SetsUser {
        @PrePersist
        void setUser(Booking booking) {
            booking.callbacks++;
            if (booking.userId == null) {
                booking.userId = 47L;
            }
        }
    }

    @Entity(name = "Booking")
    @EntityListeners(SetsUser.class)
    static class Booking {
        @Id
        @DistributedId(value = "sharded", shardBy = "userId")
        Long id;

        Long userId;

        @DistributedId(value = "sharded", shardBy = "userId")
        Long receipt;

        @DistributedId
        String number;

        String seenInCallback;
        int callbacks;

        @OneToMany(mappedBy = "booking", cascade = CascadeType.ALL)
        List<Seat> seats = new ArrayList<>();

        @PrePersist
        void look() {
            seenInCallback = number + " " + id;
        }
    }

    @Entity(name = "Seat")
    static class Seat {
        @Id
        @DistributedId(value = "sharded", shardBy = "userId")
        Long id;

        long userId;

        @ManyToOne
        Booking booking;

        @PrePersist
        void copyUser() {
            userId = booking.userId;
        }
    }

    record VisitKey(Long userId, Long id) implements Serializable {}

    @Entity(name = "Visit")
    @IdClass(VisitKey.class)
    static class Visit {
        @Id
        Long userId;

        @Id
        @DistributedId(value = "sharded", shardBy = "userId")
        Long id;

        @PrePersist
        void setUser() {
            userId = 33L;
        }
    }

    @Entity(name = "Invoice")
    @Audited
    static class Invoice {
        @Id
        @DistributedId(allowPreset = true)
        long id;

        @NaturalId(mutable = true)
        @DistributedId
        @Column(nullable = false)
        String number;
    }

    @Entity(name = "Letter")
    static class Letter {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;

        @DistributedId
        @Column(nullable = false)
        Long serial;

        @DistributedId(value = "sharded", shardBy = "invoice.id")
        @Column(nullable = false)
        Long filed;

        @ManyToOne(cascade = CascadeType.ALL)
        Invoice invoice = new Invoice();

        Long seenInCallback;

        @PrePersist
        void look() {
            seenInCallback = serial;
        }
    }

    private final Database database = Engine.H2.newDatabase();
    private final App app = App.on(database)
            .entities(Booking.class, Seat.class, Visit.class, Invoice.class, Letter.class)
            .with("idgen.generators.sharded.segment.shards=10")
            .with("spring.jpa.properties.hibernate.generate_statistics=true")
            .start();
    private final SessionFactory sessions = app.bean(EntityManagerFactory.class).unwrap(SessionFactory.class);

    @AfterAll
    void stop() {
        app.close();
    }

    private <T> T saveWithoutUpdate(T entity, boolean merge) {
        sessions.getStatistics().clear();
        T saved = merge ? app.inTransaction(entities -> entities.merge(entity)) : app.save(entity);
        assertThat(sessions.getStatistics().getEntityUpdateCount()).isZero();
        return saved;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCallbackSetsTheShardKeyAndReadsTheNumber(boolean merge) {
        Booking booking = new Booking();
        Seat seat = new Seat();
        seat.booking = booking;
        booking.seats.add(seat);

        Booking saved = saveWithoutUpdate(booking, merge);

        assertThat(List.of(saved.id, saved.receipt, saved.seats.get(0).id)).allMatch(id -> id % 10 == 7);
        assertThat(saved.seenInCallback).isEqualTo(saved.number + " null").matches("\\d+ null");
        assertThat(database.queryLongs("select callbacks from booking where receipt = " + saved.receipt))
                .containsExactly(1L);
    }

    @Test
    void aCallbackReadsTheIdIfTheShardKeyIsSet() {
        Booking booking = new Booking();
        booking.userId = 12L;

        app.save(booking);

        assertThat(booking.seenInCallback).isEqualTo(booking.number + " " + booking.id);
        assertThat(booking.callbacks).isOne();
    }

    @Test
    void aCallbackSetsTheShardKeyInACompositeId() {
        Visit visit = new Visit();

        sessions.inTransaction(session -> session.persist(visit));

        assertThat(visit.id % 10).isEqualTo(3);
        assertThat(database.queryLongs("select id from visit where user_id = 33"))
                .containsExactly(visit.id);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEntityWithAnotherGeneratorGetsItsColumnsAlsoFromACascadedKey(boolean merge) {
        Letter letter = saveWithoutUpdate(new Letter(), merge);

        assertThat(letter.seenInCallback).isPositive().isEqualTo(letter.serial);
        assertThat(letter.filed % 10).isEqualTo(letter.invoice.id % 10);
    }

    @Test
    void aNaturalIdIsFoundBeforeTheFlushAuditedAndOpenToChange() {
        Invoice invoice = new Invoice();

        sessions.inTransaction(session -> {
            session.persist(invoice);
            assertThat(session.bySimpleNaturalId(Invoice.class).load(invoice.number))
                    .isSameAs(invoice);
        });
        sessions.inTransaction(session -> session.find(Invoice.class, invoice.id).number = "-5");

        assertThat(database.queryLongs("select number from invoice_aud where id = " + invoice.id + " order by rev"))
                .containsExactly(Long.valueOf(invoice.number), -5L);
        assertThat(database.queryLong("select number from invoice where id = " + invoice.id))
                .isEqualTo(-5);
    }

    @Test
    void aStatelessSessionFillsInsertsAndUpserts() {
        Booking inserted = new Booking();
        inserted.userId = 21L;
        Booking upserted = new Booking();
        upserted.id = -1L;
        upserted.userId = 22L;

        sessions.inStatelessTransaction(session -> {
            session.insert(inserted);
            session.upsert(upserted);
        });

        assertThat(database.queryLongs("select receipt from booking where user_id in (21, 22) order by user_id"))
                .containsExactly(inserted.receipt, upserted.receipt);
        assertThat(upserted.receipt % 10).isEqualTo(2);
    }

    @Test
    void anUpsertWithoutAnIdIsRefused() {
        assertThatThrownBy(() -> sessions.inStatelessTransaction(session -> session.upsert(new Invoice())))
                .hasMessageContaining("Invoice.id is not set");
    }
}
