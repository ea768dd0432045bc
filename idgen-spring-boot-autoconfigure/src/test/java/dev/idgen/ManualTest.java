package dev.idgen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual true to the code that CI runs. */
class ManualTest {

    private static final Path ROOT = Path.of("..");
    private static final Pattern SNIPPET = Pattern.compile("(?s)```(java|yaml)\n(.*?)```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");

    static List<Path> pages() throws IOException {
        return files(".*(README.*|docs/.*)\\.md");
    }

    private static List<Path> files(String pattern) throws IOException {
        return sourcesUnder(ROOT).stream()
                .filter(file -> file.toString().replace('\\', '/').matches(pattern))
                .toList();
    }

    /** Stays out of build output, where other modules add and delete files meanwhile. */
    private static List<Path> sourcesUnder(Path directory) throws IOException {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> entries =
                Files.newDirectoryStream(directory, entry -> !entry.endsWith("target") && !entry.endsWith(".git"))) {
            for (Path entry : entries) {
                files.addAll(Files.isDirectory(entry) ? sourcesUnder(entry) : List.of(entry));
            }
        }
        return files;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void snippetsAreExcerptsFromSamplesAndTests(Path page) throws IOException {
        List<String> sources = new ArrayList<>();
        for (Path source : files("../(samples|tests)/.*\\.(java|ya?ml)")) {
            sources.add(plain(Files.readString(source)));
        }

        for (MatchResult snippet :
                SNIPPET.matcher(Files.readString(page)).results().toList()) {
            // An excerpt may leave out members of a class, or lines of YAML.
            assertThat(snippet.group(2).split(snippet.group(1).equals("java") ? "\n\n" : "\n"))
                    .allMatch(piece -> sources.stream().anyMatch(source -> source.contains(plain(piece))));
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFile(Path page) throws IOException {
        assertThat(LINK.matcher(Files.readString(page)).results().map(link -> page.resolveSibling(link.group(1))))
                .allMatch(Files::exists);
    }

    /** Tests give settings as key=value. */
    private static String plain(String text) {
        return text.replaceAll("\\s", "").replace('=', ':');
    }
}
