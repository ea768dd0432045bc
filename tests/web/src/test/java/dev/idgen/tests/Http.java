package dev.idgen.tests;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;

/** Calls an application's web server. */
record Http(App app) {

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** @param stack servlet or reactive */
    static App.Builder serving(String stack, App.Builder app) {
        return app.with(
                "spring.main.web-application-type=" + stack,
                "server.address=127.0.0.1",
                "server.port=0",
                "server.shutdown=immediate");
    }

    String url(String path) {
        return "http://127.0.0.1:" + app.context().getEnvironment().getProperty("local.server.port") + path;
    }

    HttpResponse<String> get(String path) {
        return send(HttpRequest.newBuilder(URI.create(url(path))));
    }

    HttpResponse<String> post(String path, String json) {
        return post(path, "application/json", json);
    }

    HttpResponse<String> post(String path, String mediaType, String json) {
        return send(HttpRequest.newBuilder(URI.create(url(path)))
                .header("Content-Type", mediaType)
                .header("Accept", mediaType + ", text/plain;q=0.1")
                .POST(BodyPublishers.ofString(json)));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return CLIENT.send(request.build(), BodyHandlers.ofString());
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
