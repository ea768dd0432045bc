package dev.idgen.samples.sharding;

import dev.idgen.DistributedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "users")
public class User {

    @Id
    @DistributedId
    public long id;

    public String name = "";
}
