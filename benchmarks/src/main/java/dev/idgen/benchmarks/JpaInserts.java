package dev.idgen.benchmarks;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.util.List;
import java.util.function.Supplier;
import org.hibernate.SessionFactory;
import org.springframework.context.ConfigurableApplicationContext;

/** Saves entities in batches of 1,000, with the driver's own batch rewriting on. */
final class JpaInserts {

    private static final int BATCH = 1000;

    @Entity(name = "Ours")
    static class Ours {
        @Id
        @DistributedId
        long id;

        String name = "a name of ordinary length";
    }

    @Entity(name = "ByIdentity")
    static class ByIdentity {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        long id;

        String name = "a name of ordinary length";
    }

    @Entity(name = "BySequence")
    static class BySequence {
        @Id
        @GeneratedValue(strategy = GenerationType.SEQUENCE)
        long id;

        String name = "a name of ordinary length";
    }

    private JpaInserts() {}

    static void compare(Report report) {
        int rows = report.size(50_000, 10);
        int rounds = report.size(7, 1);
        List<Supplier<Object>> kinds = List.of(Ours::new, ByIdentity::new, BySequence::new);
        String[] entities =
                kinds.stream().map(kind -> kind.get().getClass().getName()).toArray(String[]::new);
        for (Engine engine : List.of(Engine.POSTGRESQL, Engine.MYSQL)) {
            Database database = engine.newDatabase();
            try (ConfigurableApplicationContext app = Apps.start(
                    database,
                    entities,
                    "spring.jpa.hibernate.ddl-auto=update",
                    "spring.jpa.properties.hibernate.jdbc.batch_size=" + BATCH,
                    "spring.datasource.hikari.data-source-properties.reWriteBatchedInserts=true",
                    "spring.datasource.hikari.data-source-properties.rewriteBatchedStatements=true")) {
                SessionFactory sessions =
                        app.getBean(EntityManagerFactory.class).unwrap(SessionFactory.class);
                double[][] rates = new double[kinds.size()][rounds];
                for (int round = 0; round < rounds; round++) {
                    for (int kind = 0; kind < kinds.size(); kind++) {
                        rates[kind][round] = insert(sessions, kinds.get(kind), rows);
                    }
                }
                String work = "50,000 JPA inserts, " + (engine == Engine.MYSQL ? "MySQL" : "PostgreSQL");
                double ours = Report.median(rates[0]);
                report.rates(work + ", against IDENTITY", ours, "IDENTITY", Report.median(rates[1]), 10);
                report.rates(work + ", against SEQUENCE", ours, "pooled SEQUENCE", Report.median(rates[2]), 1);
            }
        }
    }

    private static double insert(SessionFactory sessions, Supplier<Object> entity, int rows) {
        long start = System.nanoTime();
        sessions.inTransaction(session -> {
            for (int row = 1; row <= rows; row++) {
                session.persist(entity.get());
                if (row % BATCH == 0) {
                    session.flush();
                    session.clear();
                }
            }
        });
        return rows * 1e9 / (double) (System.nanoTime() - start);
    }
}
