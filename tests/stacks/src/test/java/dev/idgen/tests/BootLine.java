package dev.idgen.tests;

import com.fasterxml.jackson.databind.ObjectMapper;

/** The Boot 4 module replaces this class with its own. */
final class BootLine {

    private BootLine() {}

    /** MyBatis-Plus's starter builds the session factory. */
    static App.Builder mybatisPlus(App.Builder app) {
        return app;
    }

    static String json(App app, Object value) {
        return app.bean(ObjectMapper.class).valueToTree(value).toString();
    }
}
