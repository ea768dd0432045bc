package dev.idgen.autoconfigure;

import dev.idgen.fill.IdField;
import dev.idgen.mybatis.InsertInterceptor;
import dev.idgen.mybatis.MybatisPlusEntities;
import dev.idgen.table.BoundColumns;
import dev.idgen.table.ColumnService;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.session.SqlSessionFactory;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.ClassUtils;

@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.apache.ibatis.session.SqlSessionFactory")
final class MybatisConfiguration {

    private static final String MYBATIS_PLUS = "com.baomidou.mybatisplus.core.metadata.TableInfoHelper";

    /** MyBatis-Plus's snowflakes get here in 2048, so old instances can go on inserting during a rolling deploy. */
    private static final long ABOVE_OLD_SNOWFLAKES = 5_000_000_000_000_000_000L;

    @Bean
    static SessionFactoryConnector idgenSessionFactoryConnector(ConfigurableListableBeanFactory beans) {
        return new SessionFactoryConnector(beans);
    }

    /** Declares the takeover's generator below all other settings, so that the application can override each key. */
    @Bean
    @ConditionalOnSetting(name = "idgen.mybatis-plus.takeover")
    static BeanFactoryPostProcessor idgenMybatisPlusGenerator(ConfigurableEnvironment environment) {
        String path = "idgen.generators." + MybatisPlusEntities.GENERATOR;
        Map<String, Object> defaults = Map.of(
                path + ".strategy",
                "segment",
                path + ".segment.wide",
                true,
                path + ".segment.initial-value",
                ABOVE_OLD_SNOWFLAKES);
        return beans -> environment.getPropertySources().addLast(new MapPropertySource("idgenMybatisPlus", defaults));
    }

    /** Reaches every session factory, whether a starter or the application builds it. */
    record SessionFactoryConnector(ConfigurableListableBeanFactory beans) implements BeanPostProcessor {

        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            if (bean instanceof SqlSessionFactory factory
                    && factory.getConfiguration().getEnvironment() != null
                    && factory.getConfiguration().getInterceptors().stream()
                            .noneMatch(InsertInterceptor.class::isInstance)) {
                connect(factory.getConfiguration());
                // So that a @PreDestroy method can still insert an entity.
                beans.registerDependentBean("idgenColumnService", name);
            }
            return bean;
        }

        private void connect(org.apache.ibatis.session.Configuration mybatis) {
            BoundColumns columns = new BoundColumns(
                    beans.getBean(ColumnService.class), mybatis.getEnvironment().getDataSource());
            IdgenLifecycle lifecycle = beans.getBean(IdgenLifecycle.class);
            if (ClassUtils.isPresent(MYBATIS_PLUS, beans.getBeanClassLoader())) {
                MybatisPlusProperties properties =
                        beans.getBean(IdgenSettings.class).properties().mybatisPlus();
                MybatisPlusEntities entities = new MybatisPlusEntities(mybatis, properties.takeover());
                mybatis.addInterceptor(new InsertInterceptor(columns, entities::fieldsOf));
                lifecycle.beforeReserving(() -> columns.start(entities.columns()));
            } else {
                mybatis.addInterceptor(new InsertInterceptor(columns, IdField::annotatedIn));
                lifecycle.beforeReserving(() -> columns.start(List.of()));
            }
        }
    }
}
