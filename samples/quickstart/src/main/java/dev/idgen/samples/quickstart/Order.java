package dev.idgen.samples.quickstart;

import dev.idgen.DistributedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "orders")
public class Order {

    @Id
    @DistributedId
    public @Nullable Long id;

    @DistributedId("order-no")
    public @Nullable String number;

    public String item = "";
}
