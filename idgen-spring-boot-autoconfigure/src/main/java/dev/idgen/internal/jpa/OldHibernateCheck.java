package dev.idgen.internal.jpa;

import dev.idgen.DistributedId;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.properties.IdgenSettings;
import dev.idgen.internal.takeover.TakeoverSettings;
import java.lang.reflect.AnnotatedElement;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.Version;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.util.ClassUtils;

/**
 * Refuses a persistence unit that needs idgen under a Hibernate before 6.6, and leaves any other alone. Those versions
 * replace a preset id without a word, and leave the parts of a composite id empty.
 */
public final class OldHibernateCheck implements BeanPostProcessor {

    private final BeanFactory beans;

    public OldHibernateCheck(BeanFactory beans) {
        this.beans = beans;
    }

    private static IdRefusedException refusal(String need) {
        return new IdRefusedException(
                need + " needs Hibernate 6.6 or later, and this application has " + Version.getVersionString() + ".",
                "Use Spring Boot 3.4 or later. Until then, take ids from an IdGenerator in your own code.");
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof LocalContainerEntityManagerFactoryBean unit) {
            if (beans.getBean(IdgenSettings.class).properties().jpa().settings().mode() != TakeoverSettings.Mode.NONE) {
                throw refusal("idgen.jpa.takeover");
            }
            for (Class<?> type : managedClasses(unit)) {
                if (isAnnotated(type)) {
                    throw refusal("@DistributedId in " + type.getSimpleName());
                }
            }
        }
        return bean;
    }

    /** By reflection, since the unit's types are in {@code javax.persistence} under Boot 2. */
    private static List<Class<?>> managedClasses(LocalContainerEntityManagerFactoryBean unit) {
        Object names = PropertyAccessorFactory.forBeanPropertyAccess(unit)
                .getPropertyValue("persistenceUnitInfo.managedClassNames");
        return (names instanceof List<?> list ? list : List.of())
                .stream()
                        .map(Object::toString)
                        .filter(name -> ClassUtils.isPresent(name, unit.getBeanClassLoader()))
                        .<Class<?>>map(name -> ClassUtils.resolveClassName(name, unit.getBeanClassLoader()))
                        .toList();
    }

    private static boolean isAnnotated(Class<?> type) {
        return Stream.<AnnotatedElement[]>of(type.getDeclaredFields(), type.getDeclaredMethods())
                        .flatMap(Stream::of)
                        .anyMatch(member -> member.isAnnotationPresent(DistributedId.class))
                || (type.getSuperclass() != null && isAnnotated(type.getSuperclass()));
    }
}
