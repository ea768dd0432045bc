package dev.idgen.tests;

final class BootLine {

    private BootLine() {}

    /** MyBatis-Plus's starter builds the session factory. */
    static App.Builder mybatisPlus(App.Builder app) {
        return app;
    }
}
