package dev.idgen.internal.mybatis;

import dev.idgen.internal.column.Columns;
import dev.idgen.internal.column.jdbc.SplitTables;
import dev.idgen.internal.properties.IdgenProperties;
import dev.idgen.internal.properties.IdgenSettings;
import dev.idgen.internal.runtime.IdgenRuntime;
import dev.idgen.internal.stack.RuntimeBean;
import dev.idgen.internal.takeover.TakeoverSettings;
import java.util.stream.Stream;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;

/** Reaches every session factory, whether a starter or the application builds it. */
public final class SessionFactoryConnector implements BeanPostProcessor, SmartInitializingSingleton {

    private static final String MAPPER_FACTORY = "org.mybatis.spring.mapper.MapperFactoryBean";

    private final ConfigurableListableBeanFactory beans;
    private @Nullable StartUpCheck check;

    public SessionFactoryConnector(ConfigurableListableBeanFactory beans) {
        this.beans = beans;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof SqlSessionFactory factory
                && factory.getConfiguration().getEnvironment() != null
                && factory.getConfiguration().getInterceptors().stream()
                        .noneMatch(InsertInterceptor.class::isInstance)) {
            connect(factory.getConfiguration(), RuntimeBean.usedBy(name, beans).columns());
        }
        return bean;
    }

    /** A takeover that finds no session factory has to say so too. */
    @Override
    public void afterSingletonsInstantiated() {
        if (hasTakeover()) {
            var unused = checkOf(beans.getBean(IdgenRuntime.class).columns());
        }
    }

    private void connect(Configuration mybatis, Columns all) {
        SplitTables splitTables = beans.getBean(SplitTables.class);
        splitTables.expectLateTables();
        MybatisStack stack = MybatisStack.of(mybatis, all, splitTables, properties());
        mybatis.addInterceptor(new InsertInterceptor(stack));
        checkOf(all).add(stack);
    }

    private synchronized StartUpCheck checkOf(Columns all) {
        if (check == null) {
            check = new StartUpCheck(all, properties());
            all.atEachStart(this::loadMappers);
            all.atEachStart(check::run);
        }
        return check;
    }

    /** A lazy mapper has no statements yet, and a takeover has to know all tables before an old instance inserts. */
    private void loadMappers() {
        if (hasTakeover() && ClassUtils.isPresent(MAPPER_FACTORY, beans.getBeanClassLoader())) {
            Class<?> factory = ClassUtils.resolveClassName(MAPPER_FACTORY, beans.getBeanClassLoader());
            Stream.of(beans.getBeanNamesForType(factory, true, false)).forEach(beans::getBean);
        }
    }

    private boolean hasTakeover() {
        return properties().mybatisPlus().takeover()
                || properties().mybatis().takeover().mode() != TakeoverSettings.Mode.NONE;
    }

    private IdgenProperties properties() {
        return beans.getBean(IdgenSettings.class).properties();
    }
}
