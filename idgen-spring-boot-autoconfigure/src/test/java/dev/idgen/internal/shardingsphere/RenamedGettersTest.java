package dev.idgen.internal.shardingsphere;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.shardingsphere.infra.metadata.database.schema.model.ShardingSphereSchema;
import org.junit.jupiter.api.Test;

/** The sharding sample covers the names of 5.5.2. */
class RenamedGettersTest {

    private static final ShardingSphereSchema SCHEMA = new ShardingSphereSchema("public");

    public static class Version550 {
        public String getDatabaseName() {
            return "shop";
        }

        public Map<String, ShardingSphereSchema> getSchemas() {
            return Map.of("public", SCHEMA);
        }
    }

    @Test
    void theFormerNamesAreRead() {
        assertThat(RenamedGetters.databaseName(new Version550())).isEqualTo("shop");
        assertThat(RenamedGetters.schemas(new Version550())).containsExactly(SCHEMA);
    }
}
