package dev.idgen.internal.jpa;

import dev.idgen.internal.datasource.Access;
import dev.idgen.internal.datasource.ConnectorSource;
import dev.idgen.internal.datasource.DataSources;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.boot.spi.SessionFactoryOptions;
import org.hibernate.engine.jdbc.connections.spi.MultiTenantConnectionProvider;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** How a persistence unit whose tenants have tables of their own gets its connections. */
sealed interface Tenancy {

    /** Returns nothing if all sessions see the same tables, as they do with a discriminator column. */
    @SuppressWarnings("unchecked")
    static Optional<Tenancy> of(SessionFactoryImplementor factory, List<DataSource> unitsOwn) {
        SessionFactoryOptions options = factory.getSessionFactoryOptions();
        if (options.isMultiTenancyEnabled()) {
            return Optional.of(
                    new Provided(factory.getServiceRegistry().requireService(MultiTenantConnectionProvider.class)));
        }
        // Only Hibernate 7 has these.
        boolean hasMapper = Stream.of("getTenantSchemaMapper", "getTenantCredentialsMapper")
                .anyMatch(name -> {
                    Method getter = ClassUtils.getMethodIfAvailable(SessionFactoryOptions.class, name);
                    return getter != null && ReflectionUtils.invokeMethod(getter, options) != null;
                });
        return hasMapper ? Optional.of(new Mapped(unitsOwn)) : Optional.empty();
    }

    /** Returns what connects without a tenant. */
    List<DataSource> withoutTenant();

    /** Whether that gives a connection. A provider need not. */
    boolean connectsWithoutTenant();

    /** Returns the databases among which is the tenant's. Their connections need not be in its schema. */
    List<DataSource> databasesOf(Object tenant);

    /** Hibernate sets the schema or the user of each connection from the unit's own data source. */
    record Mapped(List<DataSource> withoutTenant) implements Tenancy {

        @Override
        public boolean connectsWithoutTenant() {
            return true;
        }

        @Override
        public List<DataSource> databasesOf(Object tenant) {
            return withoutTenant.stream()
                    .flatMap(source -> DataSources.targets(source).stream())
                    .flatMap(List::stream)
                    .toList();
        }
    }

    /** The application's provider makes the connections, in any way. */
    record Provided(MultiTenantConnectionProvider<Object> provider) implements Tenancy {

        private static final Logger LOG = System.getLogger(Tenancy.class.getName());

        @Override
        public List<DataSource> withoutTenant() {
            return List.of(new ConnectorSource(() -> {
                Connection connection = provider.getAnyConnection();
                return Access.releasedBy(() -> provider.releaseAnyConnection(connection), connection);
            }));
        }

        @Override
        public boolean connectsWithoutTenant() {
            try {
                provider.releaseAnyConnection(Objects.requireNonNull(provider.getAnyConnection()));
                return true;
            } catch (SQLException | RuntimeException e) {
                LOG.log(
                        Level.INFO,
                        "There is no connection without a tenant, so each tenant's tables are read before its first id: "
                                + e);
                return false;
            }
        }

        @Override
        public List<DataSource> databasesOf(Object tenant) {
            return List.of(new ConnectorSource(() -> {
                Connection connection = provider.getConnection(tenant);
                return Access.releasedBy(() -> provider.releaseConnection(tenant, connection), connection);
            }));
        }
    }
}
