package dev.idgen.autoconfigure.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.shardingsphere.infra.algorithm.keygen.core.KeyGenerateAlgorithm;
import org.apache.shardingsphere.infra.spi.exception.ServiceProviderNotFoundException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.io.DefaultResourceLoader;

@ExtendWith(OutputCaptureExtension.class)
class UnsupportedVersionsTest {

    static class Empty {}

    private static SpringApplicationBuilder app() {
        return new SpringApplicationBuilder(Empty.class)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF);
    }

    private static void startOnOldBoot(String... settings) {
        app().resourceLoader(new DefaultResourceLoader(new FilteredClassLoader(ImportCandidates.class)))
                .properties(settings)
                .run()
                .close();
    }

    private static void failToStart(Throwable cause) {
        SpringApplicationBuilder app = app().initializers(context -> {
            throw new BeanCreationException("any", cause);
        });
        assertThatThrownBy(app::run).hasCause(cause);
    }

    @Test
    void aBootThatIgnoresIdgenIsNamedAndItsSettingsAreRefused(CapturedOutput log) {
        startOnOldBoot("idgen.enabled=false");
        assertThat(log).doesNotContain("idgen does nothing");

        startOnOldBoot();
        assertThat(log).contains("idgen does nothing under Spring Boot");

        assertThatThrownBy(() -> startOnOldBoot("idgen.segment.step=5")).hasMessageContaining("Spring Boot 3.5 or 4");
    }

    @Test
    void aHibernateThatCannotLoadTheGeneratorIsExplained(CapturedOutput log) {
        failToStart(new NoClassDefFoundError("org/hibernate/generator/BeforeExecutionGenerator"));

        assertThat(log).contains("needs Hibernate 6.6 or later");
    }

    @Test
    void aShardingSphereThatDoesNotFindTheKeyGeneratorIsExplained(CapturedOutput log) {
        failToStart(new ServiceProviderNotFoundException(KeyGenerateAlgorithm.class, "IDGEN_OF_MY_OWN"));
        assertThat(log).doesNotContain("5.5.0 to 5.5.2");

        failToStart(new ServiceProviderNotFoundException(KeyGenerateAlgorithm.class, "IDGEN"));
        assertThat(log).contains("5.5.0 to 5.5.2");
    }

    @Test
    void onlyALinkErrorOfIdgenIsBlamedOnItsVersions(CapturedOutput log) {
        NoSuchMethodError foreign = new NoSuchMethodError("Other.method()");
        foreign.setStackTrace(new StackTraceElement[] {new StackTraceElement("com.example.Shop", "open", null, 1)});
        failToStart(foreign);
        assertThat(log).doesNotContain("idgen does not support");

        failToStart(new NoSuchMethodError("Library.method()"));
        assertThat(log).contains("idgen does not support this application's version of a library: Library.method()");
    }
}
