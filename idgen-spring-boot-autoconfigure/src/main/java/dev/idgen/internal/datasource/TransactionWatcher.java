package dev.idgen.internal.datasource;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Gives each transaction of the application's managers a {@link TransactionWatch} from its beginning. */
public final class TransactionWatcher implements BeanPostProcessor {

    private final boolean isNeeded;

    /** @param isNeeded whether any generator is gapless. Otherwise the transactions are left alone. */
    public TransactionWatcher(boolean isNeeded) {
        this.isNeeded = isNeeded;
    }

    private static final class Listener implements TransactionExecutionListener {

        @Override
        public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
            if (failure == null
                    && transaction.isNewTransaction()
                    && TransactionSynchronizationManager.isSynchronizationActive()) {
                TransactionWatch.begin(transaction);
            }
        }

        @Override
        public void afterCommit(TransactionExecution transaction, @Nullable Throwable failure) {
            TransactionWatch.forget(transaction);
        }

        @Override
        public void afterRollback(TransactionExecution transaction, @Nullable Throwable failure) {
            TransactionWatch.forget(transaction);
        }
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (isNeeded && bean instanceof AbstractPlatformTransactionManager manager) {
            // The application may have set a list that cannot grow.
            List<TransactionExecutionListener> listeners = new ArrayList<>(manager.getTransactionExecutionListeners());
            listeners.add(new Listener());
            manager.setTransactionExecutionListeners(listeners);
        }
        return bean;
    }
}
