package dev.idgen.samples.aot;

import dev.idgen.IdGenerator;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.persistence.EntityManagerFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import tools.jackson.databind.json.JsonMapper;

@SpringBootApplication
public class AotApplication {

    public static void main(String[] args) {
        SpringApplication.run(AotApplication.class, args).close();
    }

    @Bean
    ApplicationRunner demo(
            EntityManagerFactory database,
            JsonMapper json,
            MeterRegistry meters,
            IdGenerator ids,
            @Qualifier("ticketNo") IdGenerator ticketNumbers) {
        return arguments -> {
            Ticket ticket = new Ticket();
            Customer customer = new Customer();
            database.runInTransaction(entities -> {
                entities.persist(ticket);
                entities.persist(customer);
            });
            System.out.println("ticket " + json.writeValueAsString(ticket));
            System.out.println("customer " + json.writeValueAsString(customer));
            System.out.println("next id " + ids.nextId());
            System.out.println("next number " + ticketNumbers.nextString());
            System.out.println("issued "
                    + meters.get("idgen.issued")
                            .tag("generator", "ticket-no")
                            .functionCounter()
                            .count());
        };
    }
}
