package dev.idgen.autoconfigure.persistence;

import dev.idgen.internal.mybatis.SessionFactoryConnector;
import dev.idgen.internal.mybatis.mapping.MybatisPlusEntities;
import dev.idgen.internal.mybatis.statement.MybatisHints;
import dev.idgen.internal.properties.ConditionalOnSetting;
import java.util.Map;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.apache.ibatis.session.SqlSessionFactory")
@ImportRuntimeHints(MybatisHints.class)
final class MybatisConfiguration {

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
}
