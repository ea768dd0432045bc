package dev.idgen.benchmarks;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.io.File;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.description.annotation.AnnotationDescription;
import org.springframework.util.FileSystemUtils;

/** Times whole JVMs that start an application with 200 entities, with the starter on the class path and without. */
final class StartUp {

    private StartUp() {}

    /** The application under test. Its arguments are the entity count, ddl-auto, and the URL, user and password. */
    public static void main(String[] arguments) {
        String[] entities = IntStream.range(0, Integer.parseInt(arguments[0]))
                .mapToObj(StartUp::entityName)
                .toArray(String[]::new);
        Database database = new Database(arguments[2], arguments[3], arguments[4]);
        Apps.start(database, entities, "spring.jpa.hibernate.ddl-auto=" + arguments[1]);
        Runtime.getRuntime().halt(0);
    }

    static void compare(Report report) throws IOException, InterruptedException {
        int entities = report.size(200, 2);
        Path directory = Files.createTempDirectory("idgen-start-up");
        Variant ours = new Variant(directory.resolve("ours"), DistributedId.class, entities);
        Variant bare = new Variant(directory.resolve("bare"), GeneratedValue.class, entities);
        double[][] seconds = new double[2][report.size(7, 1)];
        if (!report.smoke) {
            ours.seconds("update");
            bare.seconds("update");
        }
        for (int round = 0; round < seconds[0].length; round++) {
            seconds[0][round] = ours.seconds("none");
            seconds[1][round] = bare.seconds("none");
        }
        FileSystemUtils.deleteRecursively(directory);
        report.costs(
                "Start-up with 200 entities",
                Report.median(seconds[0]),
                "the same without the starter",
                Report.median(seconds[1]),
                "s",
                1 / 1.1);
    }

    private static String entityName(int index) {
        return "generated.Entity" + index;
    }

    private static final class Variant {
        private final Database database = Engine.POSTGRESQL.newDatabase();
        private final String classPath;
        private final int entities;

        Variant(Path classes, Class<? extends Annotation> generation, int entities) throws IOException {
            this.entities = entities;
            for (int i = 0; i < entities; i++) {
                new ByteBuddy()
                        .subclass(Object.class)
                        .name(entityName(i))
                        .annotateType(annotation(Entity.class))
                        .defineField("id", Long.class)
                        .annotateField(annotation(Id.class), annotation(generation))
                        .defineField("name", String.class)
                        .make()
                        .saveIn(Files.createDirectories(classes).toFile());
            }
            classPath = Stream.concat(
                            Stream.of(classes.toString()),
                            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                    .filter(entry ->
                                            generation == DistributedId.class || !entry.contains("idgen-spring")))
                    .collect(Collectors.joining(File.pathSeparator));
        }

        private static AnnotationDescription annotation(Class<? extends Annotation> type) {
            return AnnotationDescription.Builder.ofType(type).build();
        }

        double seconds(String schemaMode) throws IOException, InterruptedException {
            List<String> command = List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-cp",
                    classPath,
                    StartUp.class.getName(),
                    Integer.toString(entities),
                    schemaMode,
                    database.url(),
                    database.username(),
                    database.password());
            long start = System.nanoTime();
            Process application =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = application.inputReader().lines().collect(Collectors.joining("\n"));
            if (application.waitFor() != 0) {
                throw new IllegalStateException("The application did not start:\n" + output);
            }
            return (System.nanoTime() - start) / 1e9;
        }
    }
}
