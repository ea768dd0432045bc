package dev.idgen.tests;

import com.baomidou.mybatisplus.spring.MybatisSqlSessionFactoryBean;
import tools.jackson.databind.ObjectMapper;

/** Replaces the suite's class of the same name. */
final class BootLine {

    private BootLine() {}

    /** The application builds the session factory, with no starter. */
    static App.Builder mybatisPlus(App.Builder app) {
        return Stacks.withFactory(app, MybatisSqlSessionFactoryBean.class);
    }

    static String json(App app, Object value) {
        return app.bean(ObjectMapper.class).valueToTree(value).toString();
    }
}
