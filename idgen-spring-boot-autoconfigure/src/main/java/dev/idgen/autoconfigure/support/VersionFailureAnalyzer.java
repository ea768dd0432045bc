package dev.idgen.autoconfigure.support;

import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Names the supported versions when a library fails on idgen's classes before idgen can refuse anything itself. */
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
final class VersionFailureAnalyzer implements FailureAnalyzer {

    private static final int DEEPEST_CAUSE = 100;
    private static final Pattern GENERATOR_INTERFACE =
            Pattern.compile("org[./]hibernate[./]generator[./](BeforeExecution|AnnotationBased)Generator");
    private static final Pattern UNKNOWN_KEY_GENERATOR = Pattern.compile("KeyGenerateAlgorithm.* with type .IDGEN\\b");

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST_CAUSE)
                .map(VersionFailureAnalyzer::explain)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable FailureAnalysis explain(Throwable cause) {
        String message = String.valueOf(cause.getMessage());
        if (GENERATOR_INTERFACE.matcher(message).matches()) {
            return new FailureAnalysis(
                    "@DistributedId on a JPA entity needs Hibernate 6.6 or later.",
                    "Use Spring Boot 3.4 or later.",
                    cause);
        }
        if (UNKNOWN_KEY_GENERATOR.matcher(message).find()) {
            return new FailureAnalysis(
                    "ShardingSphere does not find the key generator IDGEN, which is made for versions 5.5.0 to 5.5.2.",
                    "Use one of those, or remove the keyGenerateStrategy and take ids from @DistributedId or an"
                            + " IdGenerator. In a shaded jar, merge the files under META-INF/services.",
                    cause);
        }
        if (cause instanceof IncompatibleClassChangeError && isOurs(cause)) {
            return new FailureAnalysis(
                    "idgen does not support this application's version of a library: " + message,
                    "Use Spring Boot 3.5 or 4 with the versions that it manages, MyBatis-Plus 3.5, and ShardingSphere"
                            + " 5.5.0 to 5.5.2.",
                    cause);
        }
        return null;
    }

    private static boolean isOurs(Throwable error) {
        return Stream.of(error.getStackTrace())
                .limit(1)
                .anyMatch(caller -> caller.getClassName().startsWith("dev.idgen."));
    }
}
