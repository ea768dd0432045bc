package dev.idgen.internal.jpa;

import dev.idgen.internal.column.jdbc.SplitTables;
import dev.idgen.internal.hibernate.PersistenceUnitIds;
import dev.idgen.internal.input.Problems;
import dev.idgen.internal.properties.IdgenSettings;
import dev.idgen.internal.runtime.IdgenRuntime;
import dev.idgen.internal.stack.RuntimeBean;
import dev.idgen.internal.takeover.TakeoverSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;

/** Reaches every persistence unit, whether Boot or the application builds it. */
public final class PersistenceUnitConnector implements BeanPostProcessor {

    private final ConfigurableListableBeanFactory beans;
    private final Map<AbstractEntityManagerFactoryBean, PersistenceUnitIds> units = new LinkedHashMap<>();

    public PersistenceUnitConnector(ConfigurableListableBeanFactory beans) {
        this.beans = beans;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean instanceof AbstractEntityManagerFactoryBean factory) {
            IdgenRuntime runtime = RuntimeBean.usedBy(name, beans);
            TakeoverSettings takeover =
                    beans.getBean(IdgenSettings.class).properties().jpa().settings();
            SplitTables splitTables = beans.getBean(SplitTables.class);
            List<DataSource> source = Stream.ofNullable(factory.getDataSource()).toList();
            PersistenceUnitIds unit =
                    new PersistenceUnitIds(runtime.columns(), takeover, new UnitStores(source, splitTables));
            factory.getJpaPropertyMap().put(PersistenceUnitIds.PROPERTY, unit);
            if (add(factory, unit)) {
                runtime.columns().atEachStart(() -> checkSelectors(takeover));
                runtime.columns().atEachStart(() -> Problems.forEach(units().values(), PersistenceUnitIds::bind));
            }
        }
        return bean;
    }

    /** Returns whether it is the first. */
    private synchronized boolean add(AbstractEntityManagerFactoryBean factory, PersistenceUnitIds unit) {
        units.put(factory, unit);
        return units.size() == 1;
    }

    private synchronized Map<AbstractEntityManagerFactoryBean, PersistenceUnitIds> units() {
        return new LinkedHashMap<>(units);
    }

    private void checkSelectors(TakeoverSettings takeover) {
        List<Class<?>> entities = new ArrayList<>();
        // This waits for a deferred bootstrap.
        units().keySet()
                .forEach(factory -> factory.getNativeEntityManagerFactory()
                        .getMetamodel()
                        .getEntities()
                        .forEach(entity -> entities.add(entity.getJavaType())));
        takeover.checkAllMatch(entities);
    }
}
