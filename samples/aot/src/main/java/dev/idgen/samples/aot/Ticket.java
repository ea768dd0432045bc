package dev.idgen.samples.aot;

import dev.idgen.DistributedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

@Entity
public class Ticket {

    @Id
    @DistributedId("flake")
    private @Nullable Long id;

    @DistributedId("ticket-no")
    private String number = "";

    public @Nullable Long getId() {
        return id;
    }

    public String getNumber() {
        return number;
    }
}
