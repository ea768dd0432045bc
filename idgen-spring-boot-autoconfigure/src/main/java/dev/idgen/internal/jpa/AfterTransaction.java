package dev.idgen.internal.jpa;

import org.hibernate.SessionEventListener;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.jspecify.annotations.Nullable;

/** Runs work once a session holds no more locks. On MySQL, an ALTER TABLE that waits for a transaction can deadlock it. */
@SuppressWarnings("serial")
final class AfterTransaction implements SessionEventListener {

    private transient @Nullable Runnable work;

    private AfterTransaction(Runnable work) {
        this.work = work;
    }

    static void run(SharedSessionContractImplementor session, Runnable work) {
        session.getEventListenerManager().addListener(new AfterTransaction(work));
    }

    @Override
    public void transactionCompletion(boolean successful) {
        end();
    }

    @Override
    public void end() {
        Runnable due = work;
        work = null;
        if (due != null) {
            due.run();
        }
    }
}
