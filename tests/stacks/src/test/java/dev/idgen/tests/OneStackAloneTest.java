package dev.idgen.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs applications that have one stack on their class path, and no Hibernate. */
class OneStackAloneTest {

    private static final String APPLICATION = """
            package alone;

            import dev.idgen.DistributedId;
            import org.springframework.boot.SpringApplication;
            import org.springframework.boot.autoconfigure.SpringBootApplication;
            import org.springframework.jdbc.core.JdbcTemplate;

            @SpringBootApplication
            public class Alone {
                %s

                public static void main(String[] args) {
                    try (var app = SpringApplication.run(Alone.class)) {
                        app.getBean(JdbcTemplate.class).execute("create table person (id bigint) as select 5000");
                        %s
                        System.out.println("above: " + (id > 5000));
                    }
                }
            }
            """;

    @TempDir
    Path directory;

    @Test
    void mybatisWithAnotherPool() throws Exception {
        run("data-jdbc|data-relational|spring-data|mybatis-plus|mybatis-flex|dynamic-sql|HikariCP", """
                public static class Person { @DistributedId Long id; }

                @org.apache.ibatis.annotations.Mapper
                interface People {
                    @org.apache.ibatis.annotations.Insert("insert into person (id) values (#{id})")
                    void insert(Person person);
                }
                """, """
                Person person = new Person();
                app.getBean(People.class).insert(person);
                long id = person.id;
                """);
    }

    @Test
    void springDataJdbc() throws Exception {
        run("mybatis", "record Person(@org.springframework.data.annotation.Id @DistributedId Long id) {}", """
                long id = app.getBean(org.springframework.data.jdbc.core.JdbcAggregateTemplate.class)
                        .save(new Person(null)).id();
                """);
    }

    private void run(String otherStacks, String types, String save) throws Exception {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !new File(entry)
                                .getName()
                                .matches(".*(hibernate|jpa|persistence|spring-orm|aspect|test|" + otherStacks + ").*")
                        || new File(entry).getName().startsWith("spring-boot-persistence"))
                .collect(Collectors.joining(File.pathSeparator, "", File.pathSeparator + directory));
        Path source = Files.writeString(directory.resolve("Alone.java"), APPLICATION.formatted(types, save));
        ByteArrayOutputStream warnings = new ByteArrayOutputStream();

        ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        warnings,
                        "-proc:none",
                        "-cp",
                        classPath,
                        "-d",
                        directory.toString(),
                        source.toString());
        assertThat(warnings.toString(UTF_8)).isEmpty();

        Path output = directory.resolve("output");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, "alone.Alone")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(Files.readString(output)).contains("above: true");
    }
}
