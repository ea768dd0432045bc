package dev.idgen.autoconfigure.support;

import dev.idgen.IdRefusedException;
import java.lang.System.Logger.Level;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.ClassUtils;

/** Speaks up under a Boot before 2.7, which would not find the auto-configuration and so ignore every setting. */
final class OldBootCheck implements ApplicationContextInitializer<ConfigurableApplicationContext> {

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        if (ClassUtils.isPresent(
                "org.springframework.boot.context.annotation.ImportCandidates", context.getClassLoader())) {
            return;
        }
        Binder settings = Binder.get(context.getEnvironment());
        if (!settings.bind("idgen.enabled", Boolean.class).orElse(true)) {
            return;
        }
        IdRefusedException refusal = new IdRefusedException(
                "idgen does nothing under Spring Boot " + SpringBootVersion.getVersion() + ".",
                "Use Spring Boot 3.5 or 4, or set idgen.enabled to false.");
        if (settings.bind("idgen", Bindable.mapOf(String.class, Object.class)).isBound()) {
            throw refusal;
        }
        System.getLogger(OldBootCheck.class.getName()).log(Level.WARNING, refusal.getMessage());
    }
}
