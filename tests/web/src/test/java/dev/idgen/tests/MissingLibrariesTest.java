package dev.idgen.tests;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.InvalidPublicIdException;
import dev.idgen.PublicId;
import dev.idgen.PublicIds;
import dev.idgen.servers.Engine;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs an application in a JVM that lacks some of the optional jars. */
class MissingLibrariesTest {

    private static final String OTHER_SERIALIZERS = "fastjson|gson|yasson|jsonb|jakarta.json|springdoc|swagger|hateoas";

    record View(@PublicId("order") long id) {}

    static class Main {
        public static void main(String[] arguments) {
            try (App app = App.on(Engine.H2.newDatabase())
                    .with("idgen.public-ids.keys=" + PublicIdsTest.KEY)
                    .start()) {
                System.out.println("token "
                        + app.bean(PublicIds.class).encode("order", app.ids().nextId()));
                if (Boolean.parseBoolean(arguments[0])) {
                    System.out.println(Mapper.newest(app.context()).write(new View(2)));
                }
                app.bean(PublicIds.class).decode("order", "1");
            } catch (InvalidPublicIdException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jackson|spring-web|spring-boot-(web|servlet|http|tomcat|reactor|netty)|micrometer-(core|registry|jakarta)|boot-micrometer|actuator|health",
                "jackson-(databind|core|datatype.*|module.*)-2|jackson2|webmvc|actuator|health",
                "webflux|micrometer-(core|registry|jakarta)|boot-micrometer"
            })
    void theRestWorks(String missing, @TempDir Path directory) throws Exception {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !Path.of(entry)
                        .getFileName()
                        .toString()
                        .matches(".*(" + missing + "|" + OTHER_SERIALIZERS + ").*"))
                .collect(joining(File.pathSeparator));
        boolean hasJackson = classPath.contains("jackson-databind");
        Path log = directory.resolve("output.log");

        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        Main.class.getName(),
                        "" + hasJackson)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process.waitFor(2, MINUTES);
        process.destroyForcibly();

        assertThat(Files.readString(log))
                .contains("token " + PublicIdsTest.ORDER_1, "Not a public id")
                .contains(hasJackson ? PublicIdsTest.ORDER_2 : "");
    }
}
