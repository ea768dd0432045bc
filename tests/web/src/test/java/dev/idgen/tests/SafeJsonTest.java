package dev.idgen.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.idgen.DistributedId;
import dev.idgen.IdGenerator;
import dev.idgen.servers.Engine;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockito.Mockito;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

class SafeJsonTest {

    /** Odd and above 2^53, so that no double holds it. */
    private static final long BIG = (1L << 60) + 1;

    private static App app;
    private static List<Mapper> mappers;

    @Entity(name = "Post")
    static class Post {
        @Id
        @DistributedId("flake")
        private Long id;

        public Long views = 7L;

        public Long getId() {
            return id;
        }

        public void setId(Long id) {
            this.id = id;
        }
    }

    record PostView(@DistributedId("flake") Long id, Long views) {}

    record Primitive(@DistributedId("flake") long id) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Many(
            @DistributedId("flake") List<Long> list,
            @DistributedId("flake") long[] array) {}

    record Wrapped(@JsonValue @DistributedId("flake") long value) {}

    record OptedOut(
            @DistributedId("flake") @JsonFormat(shape = JsonFormat.Shape.NUMBER)
            Long id) {}

    record Misspelt(@DistributedId("flak") Long id) {}

    @MappedSuperclass
    abstract static class Base<T> {
        @Id
        @GeneratedValue
        T id;

        public T getId() {
            return id;
        }
    }

    @Entity(name = "Legacy")
    static class Legacy extends Base<Long> {
        public Long views = 7L;
    }

    @Entity(name = "Sibling")
    static class Sibling extends Base<Long> {}

    @Entity(name = "Assigned")
    static class Assigned {
        @Id
        public Long id = 5L;
    }

    @RestController
    static class Posts {
        final List<Long> received = new CopyOnWriteArrayList<>();

        @GetMapping("/post")
        PostView get() {
            return new PostView(BIG, 7L);
        }

        @PostMapping("/post")
        void put(@RequestBody PostView post) {
            received.add(post.id());
        }
    }

    /** Writes an entity while the application is still starting. */
    static class EarlyWriter {
        final List<String> json;

        EarlyWriter(BeanFactory beans, EntityManagerFactory unused) {
            Legacy legacy = new Legacy();
            legacy.id = 1L;
            json = Mapper.of(beans).stream().map(mapper -> mapper.write(legacy)).toList();
        }
    }

    private static App.Builder builder() {
        return App.on(Engine.H2.newDatabase()).with(EveryWidth.SETTINGS);
    }

    @BeforeAll
    static void start() {
        app = Http.serving("servlet", builder())
                .entities(Post.class)
                .configuration(Posts.class)
                .start();
        mappers = Mapper.of(app.context());
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    @Test
    void anIdComesBackFromJavaScriptUnchanged() throws Exception {
        String types = node("""
                const url = process.argv[1];
                fetch(url).then(reply => reply.json()).then(async post => {
                  await fetch(url, {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(post)});
                  console.log(typeof post.id, typeof post.views);
                });
                """, new Http(app).url("/post"));

        assertThat(types).isEqualTo("string number");
        assertThat(app.bean(Posts.class).received).containsExactly(BIG);
    }

    private static String node(String script, String argument) throws IOException, InterruptedException {
        Process node;
        try {
            node = new ProcessBuilder("node", "-e", script, argument)
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException missing) {
            assumeTrue("true".equals(System.getenv("CI")), "Node is not installed");
            throw missing;
        }
        String output = new String(node.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(node.waitFor()).as(output).isZero();
        return output;
    }

    @Test
    void anEntitysIdIsAStringAndItsOtherLongsAreNumbers() {
        Post post = app.save(new Post());

        assertThat(mappers).allSatisfy(mapper -> {
            String json = mapper.write(post);
            assertThat(json).contains("\"id\":\"" + post.getId() + "\"", "\"views\":7");
            assertThat(mapper.read(json, Post.class).getId()).isEqualTo(post.getId());
        });
    }

    @Test
    void theGeneratorDecidesAndTheValueDoesNot() {
        assertThat(mappers)
                .allSatisfy(mapper -> assertThat(mapper.write(EveryWidth.ONES)).isEqualTo(EveryWidth.JSON));
    }

    @Test
    void aStringAndANumberAreBothRead() {
        assertThat(mappers).allSatisfy(mapper -> {
            assertThat(mapper.read("{\"id\":\"" + BIG + "\"}", PostView.class).id())
                    .isEqualTo(BIG);
            assertThat(mapper.read("{\"id\":" + BIG + "}", Primitive.class).id())
                    .isEqualTo(BIG);
            assertThat(mapper.read("{\"id\":null}", PostView.class).id()).isNull();
            assertThat(mapper.read("{\"id\":\"\"}", PostView.class).id()).isNull();
            assertThat(mapper.read("{}", PostView.class).id()).isNull();
        });
        assertThat(mappers.get(0).read("{}", Primitive.class).id()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1.152921504606847e18", "\"x\"", "9223372036854775808", "[1]", "{}", "true"})
    void whatIsNoIdIsABadRequest(String id) {
        assertThat(new Http(app).post("/post", "{\"id\":" + id + "}").statusCode())
                .isEqualTo(400);
    }

    @Test
    void listsArraysAndValueTypesAreCovered() {
        assertThat(mappers).allSatisfy(mapper -> {
            assertThat(mapper.write(new Many(List.of(1L), new long[] {2})))
                    .contains("\"list\":[\"1\"]", "\"array\":[\"2\"]");
            Many read = mapper.read("{\"list\":[\"1\",2],\"array\":[3,\"4\"]}", Many.class);
            assertThat(read.list()).containsExactly(1L, 2L);
            assertThat(read.array()).containsExactly(3, 4);
            assertThat(mapper.write(new Wrapped(1))).isEqualTo("\"1\"");
        });
    }

    @Test
    void theApplicationsOwnAnnotationWins() {
        assertThat(mappers)
                .allSatisfy(mapper -> assertThat(mapper.write(new OptedOut(1L))).isEqualTo("{\"id\":1}"));
    }

    @Test
    void aMisspeltGeneratorIsRefused() {
        assertThat(mappers)
                .allSatisfy(mapper -> assertThatThrownBy(() -> mapper.write(new Misspelt(1L)))
                        .hasStackTraceContaining("No generator is declared as 'flak'"));
    }

    @ParameterizedTest
    @CsvSource({"never,\"flake\":1", "always,\"plain\":\"1\""})
    void theSettingOverridesTheGenerator(String setting, String expected) {
        try (App other = builder().with("idgen.json.ids-as-strings=" + setting).start()) {
            assertThat(Mapper.of(other.context()))
                    .allSatisfy(
                            mapper -> assertThat(mapper.write(EveryWidth.ONES)).contains(expected, "\"other\":1"));
        }
    }

    @Test
    void theApplicationsOwnGeneratorCountsAsWide() {
        try (App other = builder()
                .bean(IdGenerator.class, () -> Mockito.mock(IdGenerator.class))
                .start()) {
            assertThat(Mapper.of(other.context()))
                    .allSatisfy(
                            mapper -> assertThat(mapper.write(EveryWidth.ONES)).contains("\"plain\":\"1\""));
        }
    }

    @ParameterizedTest
    @CsvSource({"snowflake,all-at-once,'\"id\":\"1\"'", "segment,all-at-once,'\"id\":1'", "snowflake,none,'\"id\":1'"})
    void aTakenOverIdFollowsItsGeneratorEvenBeforeTheStart(String strategy, String mode, String expected) {
        try (App other = App.on(Engine.H2.newDatabase())
                .with("idgen.strategy=" + strategy, "idgen.jpa.takeover.mode=" + mode)
                .entities(Base.class, Legacy.class, Assigned.class)
                .configuration(EarlyWriter.class)
                .start()) {
            assertThat(other.bean(EarlyWriter.class).json)
                    .allSatisfy(json -> assertThat(json).contains(expected, "\"views\":7"));
            assertThat(Mapper.of(other.context())).allSatisfy(mapper -> {
                assertThat(mapper.write(new Assigned())).isEqualTo("{\"id\":5}");
                assertThat(mapper.read("{\"id\":\"" + BIG + "\"}", Legacy.class).getId())
                        .isEqualTo(BIG);
            });
        }
    }

    @Test
    void aReadOnlyInstanceWritesTheSameTypes() {
        try (App reader = builder()
                .with(
                        "idgen.read-only=true",
                        "idgen.jpa.takeover.mode=all-at-once",
                        "idgen.jpa.takeover.generators.Legacy=flake")
                .entities(Base.class, Legacy.class)
                .configuration(EarlyWriter.class)
                .start()) {
            assertThat(reader.bean(EarlyWriter.class).json)
                    .allSatisfy(json -> assertThat(json).contains("\"id\":\"1\""));
            assertThat(Mapper.of(reader.context()).get(0).write(EveryWidth.ONES))
                    .isEqualTo(mappers.get(0).write(EveryWidth.ONES));
        }
    }

    @Embeddable
    record Key(@Column(name = "id") long value) {}

    @Embeddable
    record BareKey(@JsonValue @Column(name = "bare") long value) {}

    @Entity(name = "Keyed")
    static class Keyed {
        @EmbeddedId
        @DistributedId("flake")
        public Key id;

        @Embedded
        @DistributedId("flake")
        public BareKey other;
    }

    @Test
    void aWideIdInAValueObjectIsAString() {
        try (App other = builder().entities(Keyed.class).start()) {
            Keyed saved = other.save(new Keyed());

            assertThat(Mapper.of(other.context())).allSatisfy(mapper -> {
                String json = mapper.write(saved);
                assertThat(json)
                        .contains(
                                "{\"value\":\"" + saved.id.value() + "\"}",
                                "\"other\":\"" + saved.other.value() + "\"");
                assertThat(mapper.read(json, Keyed.class))
                        .extracting("id", "other")
                        .containsExactly(saved.id, saved.other);
            });
        }
    }

    @Test
    void entitiesThatInheritOneIdFollowTheirOwnGenerators() {
        try (App other = builder()
                .with("idgen.jpa.takeover.mode=all-at-once", "idgen.jpa.takeover.generators.Legacy=flake")
                .entities(Base.class, Legacy.class, Sibling.class)
                .start()) {
            assertThat(Mapper.of(other.context())).allSatisfy(mapper -> {
                assertThat(mapper.write(other.save(new Legacy()))).containsPattern("\"id\":\"\\d+\"");
                assertThat(mapper.write(other.save(new Sibling()))).containsPattern("\"id\":\\d+");
            });
        }
    }
}
