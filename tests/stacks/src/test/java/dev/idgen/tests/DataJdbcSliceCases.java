package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.DistributedId;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.FilterType;
import org.springframework.data.annotation.Id;
import org.springframework.data.jdbc.repository.config.EnableJdbcRepositories;
import org.springframework.data.repository.CrudRepository;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.TestPropertySource;
import org.springframework.test.context.jdbc.Sql;
import org.springframework.transaction.annotation.Transactional;

/** Runs under each line's {@code @DataJdbcTest}. */
@ContextConfiguration(classes = DataJdbcSliceCases.Repositories.class)
@TestPropertySource(properties = "idgen.ledger.jdbc.url=jdbc:unreachable:production")
@Transactional
abstract class DataJdbcSliceCases {

    record Ticket(@Id @DistributedId Long id) {}

    interface Tickets extends CrudRepository<Ticket, Long> {}

    @AutoConfigurationPackage
    @EnableJdbcRepositories(
            considerNestedRepositories = true,
            includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = Tickets.class))
    static class Repositories {}

    @Autowired
    Tickets tickets;

    @Test
    @Sql(statements = {"create table ticket (id bigint primary key)", "insert into ticket values (1), (999999)"})
    void aRepositorySavesClearOfFixtures() {
        assertThat(tickets.save(new Ticket(null)).id()).isGreaterThanOrEqualTo(1_000_000);
        assertThat(tickets.count()).isEqualTo(3);
    }
}
