package dev.idgen.samples.sharding;

import dev.idgen.DistributedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "orders")
public class Order {

    @Id
    @DistributedId(value = "order", shardBy = "userId")
    public long id;

    public long userId;
}
