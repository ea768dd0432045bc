package dev.idgen.autoconfigure.persistence;

import dev.idgen.internal.datasource.TransactionWatcher;
import dev.idgen.internal.properties.IdgenSettings;
import dev.idgen.internal.registry.Strategy;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.TransactionExecutionListener;

/** Lets gapless generators know when a transaction has ended. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass({ConnectionHolder.class, TransactionExecutionListener.class})
final class TransactionsConfiguration {

    @Bean
    static TransactionWatcher idgenTransactionWatcher(Environment environment) {
        return new TransactionWatcher(
                new IdgenSettings(environment).forRuntime().generators().anyHas(Strategy.GAPLESS));
    }
}
