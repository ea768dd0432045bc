package dev.idgen.autoconfigure.runtime;

import dev.idgen.IdGenerator;
import dev.idgen.IdGenerators;
import dev.idgen.internal.properties.IdgenSettings;
import java.util.LinkedHashSet;
import java.util.Set;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.Conventions;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/** Makes each declared generator a bean under the usual spellings of its name, unless the application has that name. */
final class GeneratorBeans implements ImportBeanDefinitionRegistrar {

    private final Environment environment;

    GeneratorBeans(Environment environment) {
        this.environment = environment;
    }

    static IdGenerator named(String name, IdGenerators generators) {
        return generators.get(name);
    }

    @Override
    public void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry registry) {
        new IdgenSettings(environment).spellings().forEach((name, spellings) -> {
            if (registry.isBeanNameInUse(name)) {
                return;
            }
            RootBeanDefinition bean = new RootBeanDefinition(GeneratorBeans.class);
            bean.setFactoryMethodName("named");
            bean.setTargetType(IdGenerator.class);
            bean.getConstructorArgumentValues().addIndexedArgumentValue(0, name);
            bean.setAutowireMode(AbstractBeanDefinition.AUTOWIRE_CONSTRUCTOR);
            // Since Boot 3.4.
            if (ClassUtils.hasMethod(RootBeanDefinition.class, "setFallback", boolean.class)) {
                bean.setFallback(true);
            }
            bean.setDependsOn(Migrations.AWAITED);
            registry.registerBeanDefinition(name, bean);
            String dashed = DataObjectPropertyName.toDashedForm(name);
            Set<String> aliases = new LinkedHashSet<>(spellings);
            aliases.add(dashed);
            aliases.add(dashed.replace('-', '_'));
            aliases.add(Conventions.attributeNameToPropertyName(dashed));
            aliases.stream()
                    .filter(alias -> !registry.isBeanNameInUse(alias))
                    .forEach(alias -> registry.registerAlias(name, alias));
        });
    }
}
