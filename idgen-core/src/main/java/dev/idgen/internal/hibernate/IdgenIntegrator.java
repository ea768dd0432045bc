package dev.idgen.internal.hibernate;

import org.hibernate.SessionFactory;
import org.hibernate.SessionFactoryObserver;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;

/** Connects a new session factory to idgen. Hibernate loads it as a service. */
public final class IdgenIntegrator implements Integrator {

    @Override
    public void integrate(Metadata metadata, BootstrapContext bootstrap, SessionFactoryImplementor factory) {
        PersistenceUnitIds unit = PersistenceUnitIds.find(bootstrap.getServiceRegistry());
        if (unit != null) {
            PlainColumns.in(metadata).forEach(unit::register);
            factory.addObserver(new SessionFactoryObserver() {
                @Override
                public void sessionFactoryCreated(SessionFactory created) {
                    unit.attach(factory, metadata);
                }
            });
            new ZeroIdClearer().runFirstIn(factory.getEventEngine().getListenerRegistry());
        }
    }

    /** Hibernate 5 calls only this form, and would not start without it. */
    @Override
    @SuppressWarnings("deprecation")
    public void integrate(
            Metadata metadata, SessionFactoryImplementor factory, SessionFactoryServiceRegistry services) {}

    @Override
    public void disintegrate(SessionFactoryImplementor factory, SessionFactoryServiceRegistry services) {}
}
