package dev.idgen.autoconfigure;

import dev.idgen.IdGenerator;
import dev.idgen.IdGenerators;
import dev.idgen.core.Names;
import dev.idgen.hibernate.TakeoverSettings.Mode;
import dev.idgen.ledger.Ledger;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.table.ColumnService;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.Environment;

/** Sets up idgen from {@code idgen.*}. It looks for a DataSource or Redis only when it needs one, so needs no order. */
@AutoConfiguration
@ConditionalOnSetting(name = "idgen.enabled", matchIfMissing = true)
@Import({
    Ledgers.class,
    FormerLedgers.class,
    RedisConfiguration.class,
    HibernateConfiguration.class,
    MybatisConfiguration.class,
    DataJdbcConfiguration.class,
    ShardingSphereConfiguration.class,
    WebIntegrations.class,
    GeneratorBeans.class
})
public final class IdgenAutoConfiguration {

    @Bean
    IdgenSettings idgenSettings(Environment environment) {
        return new IdgenSettings(environment);
    }

    @Bean(destroyMethod = "")
    GeneratorFactory idgenGeneratorFactory(
            IdgenSettings settings,
            BeanFactory beans,
            ObjectProvider<Ledger> ledgers,
            ObjectProvider<LedgerMove> moves,
            ObjectProvider<IdgenTestSliceAutoConfiguration> slice) {
        boolean testSlice = slice.getIfAvailable() != null;
        return new GeneratorFactory(settings.properties(), beans, testSlice, () -> {
            Ledger ledger = ledgers.getIfAvailable(() -> {
                throw Ledgers.missing(settings.properties().ledger().type());
            });
            LedgerMove move = testSlice ? null : moves.getIfAvailable();
            SiteCheck sites = new SiteCheck(settings);
            return new CheckedLedger(ledger, move == null ? sites : move.andThen(sites));
        });
    }

    @Bean
    GeneratorRegistry idgenGeneratorRegistry(IdgenSettings settings, GeneratorFactory factory) {
        return new GeneratorRegistry(settings, factory);
    }

    @Bean
    IdgenLifecycle idgenLifecycle(IdgenSettings settings, GeneratorRegistry registry, GeneratorFactory factory) {
        return new IdgenLifecycle(
                registry, factory, settings.properties().jpa().takeover().mode() == Mode.DRY_RUN);
    }

    @Bean
    ColumnService idgenColumnService(
            IdgenSettings settings,
            BeanFactory beans,
            GeneratorFactory factory,
            GeneratorRegistry registry,
            IdgenLifecycle lifecycle) {
        SpringColumnService service = new SpringColumnService(beans, settings, factory, registry, lifecycle);
        lifecycle.afterTableChecks(service::checkParts);
        return service;
    }

    /**
     * Waits for Flyway and Liquibase, which refuse to start on a schema that already has the ledger table. The unused
     * parameter makes Spring destroy the beans that use ids before the lifecycle.
     */
    @Bean
    @Lazy(false)
    @ConditionalOnMissingBean
    @DependsOnDatabaseInitialization
    IdGenerators idgenGenerators(IdgenSettings settings, GeneratorRegistry registry, IdgenLifecycle unused) {
        settings.declared().keySet().forEach(registry::get);
        return registry::get;
    }

    @Bean
    @Primary
    @Lazy(false)
    @ConditionalOnMissingBean
    IdGenerator idgenDefaultGenerator(IdGenerators generators) {
        return generators.get(Names.DEFAULT);
    }

    @Bean
    @ConditionalOnMissingBean
    SnowflakeLayout idgenSnowflakeLayout(IdgenSettings settings) {
        return settings.properties().snowflake().settings().layout();
    }
}
