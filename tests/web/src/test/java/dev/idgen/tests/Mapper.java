package dev.idgen.tests;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** A mapper of either Jackson. They share no type, and Boot 3 has only Jackson 2. */
record Mapper(Object jackson) {

    private static final List<? extends Class<?>> TYPES = Stream.of(
                    "com.fasterxml.jackson.databind.ObjectMapper", "tools.jackson.databind.json.JsonMapper")
            .filter(name -> ClassUtils.isPresent(name, null))
            .map(name -> ClassUtils.resolveClassName(name, null))
            .toList();

    static List<Mapper> of(BeanFactory beans) {
        return TYPES.stream().map(type -> new Mapper(beans.getBean(type))).toList();
    }

    static Mapper newest(BeanFactory beans) {
        return new Mapper(beans.getBean(TYPES.get(TYPES.size() - 1)));
    }

    static List<Mapper> bare() {
        return TYPES.stream()
                .map(type -> new Mapper(BeanUtils.instantiateClass(type)))
                .toList();
    }

    String write(Object value) {
        var method = ClassUtils.getMethod(jackson.getClass(), "writeValueAsString", Object.class);
        return (String) ReflectionUtils.invokeMethod(method, jackson, value);
    }

    <T> T read(String json, Class<T> type) {
        var method = ClassUtils.getMethod(jackson.getClass(), "readValue", String.class, Class.class);
        return type.cast(ReflectionUtils.invokeMethod(method, jackson, json, type));
    }
}
