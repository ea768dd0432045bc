package dev.idgen.samples.aot;

import dev.idgen.PublicId;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

/** The takeover gives it idgen's ids. */
@Entity
public class Customer {

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @PublicId("customer")
    private @Nullable Long id;

    public @Nullable Long getId() {
        return id;
    }
}
