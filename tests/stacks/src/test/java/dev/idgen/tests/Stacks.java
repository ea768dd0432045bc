package dev.idgen.tests;

import dev.idgen.IdRefusedException;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.ibatis.session.SqlSessionFactory;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.mybatis.spring.SqlSessionFactoryBean;
import org.mybatis.spring.mapper.MapperFactoryBean;
import org.springframework.beans.factory.config.RuntimeBeanReference;

/** Starts applications on one stack, though all are on the class path. */
final class Stacks {

    private Stacks() {}

    static Database database(Engine engine, String... sql) {
        Database database = engine.newDatabase();
        database.execute(sql);
        return database;
    }

    static App.Builder mybatis(Database database, Class<?>... mappers) {
        return withFactory(withMappers(database, mappers), SqlSessionFactoryBean.class);
    }

    static App.Builder withFactory(App.Builder app, Class<?> factoryBean) {
        return app.setUp(context -> context.registerBean(
                "sqlSessionFactory",
                factoryBean,
                definition ->
                        definition.getPropertyValues().add("dataSource", new RuntimeBeanReference(DataSource.class))));
    }

    static App.Builder withMappers(Database database, Class<?>... mappers) {
        App.Builder app = App.on(database).with("spring.data.jdbc.repositories.enabled=false");
        for (Class<?> mapper : mappers) {
            app.setUp(context -> context.registerBean(mapper.getName(), MapperFactoryBean.class, definition -> {
                definition.getConstructorArgumentValues().addGenericArgumentValue(mapper);
                definition
                        .getPropertyValues()
                        .add("sqlSessionFactory", new RuntimeBeanReference(SqlSessionFactory.class));
            }));
        }
        return app;
    }

    /** MyBatis wraps whatever a plugin throws. */
    static AbstractStringAssert<?> assertRefusal(ThrowingCallable call) {
        return Assertions.assertThat(
                Stream.iterate(Assertions.catchThrowable(call), e -> e != null, Throwable::getCause)
                        .filter(IdRefusedException.class::isInstance)
                        .map(Throwable::getMessage)
                        .findFirst()
                        .orElse("No refusal"));
    }
}
