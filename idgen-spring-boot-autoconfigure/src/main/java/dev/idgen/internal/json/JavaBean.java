package dev.idgen.internal.json;

import dev.idgen.DistributedId;
import dev.idgen.PublicId;
import java.beans.Introspector;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.MalformedParametersException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ConcurrentReferenceHashMap;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/**
 * The properties of a class. Serializers differ in which members they use, so an annotation on any member of a property
 * counts for all of them.
 */
public final class JavaBean {

    private static final Pattern ACCESSOR = Pattern.compile("^(get|set|with)(?=\\p{Lu})");
    private static final Map<Class<?>, JavaBean> KNOWN = new ConcurrentReferenceHashMap<>();

    private final Class<?> type;
    private final Map<String, JsonProperty> properties = new LinkedHashMap<>();
    private final Map<String, ResolvableType> types = new HashMap<>();
    private final Map<String, Field> fields = new HashMap<>();
    private final Map<String, Method> getters = new HashMap<>();
    private @Nullable Class<?> built;

    private JavaBean(Class<?> type) {
        this.type = type;
        List<Class<?>> hierarchy = Stream.concat(
                        Stream.<Class<?>>iterate(type, each -> each != null, Class::getSuperclass),
                        ClassUtils.getAllInterfacesForClassAsSet(type).stream().flatMap(JavaBean::withParents))
                .filter(each -> !isPlatform(each))
                .distinct()
                .toList();
        hierarchy.forEach(each -> scan(each::getDeclaredFields, this::add));
        hierarchy.forEach(each -> scan(each::getDeclaredMethods, this::add));
        hierarchy.forEach(each ->
                scan(each::getDeclaredConstructors, constructor -> scan(constructor::getParameters, this::add)));
    }

    public static JavaBean of(Class<?> type) {
        return KNOWN.computeIfAbsent(type, JavaBean::new);
    }

    /** Finds the property behind a field or an accessor, or behind a method of a builder. */
    public static @Nullable JsonProperty propertyOf(Class<?> owner, Member member) {
        JavaBean bean = of(owner);
        String name = member instanceof Method method ? bean.nameOf(method) : member.getName();
        JsonProperty own = bean.named(name);
        JsonProperty ofBuilt = bean.built == null ? null : of(bean.built).named(name);
        return ofBuilt != null && (own == null || !isAnnotated(own)) && isAnnotated(ofBuilt) ? ofBuilt : own;
    }

    /** Whether serializers write it property by property. */
    public static boolean isBean(Class<?> type) {
        return !isPlatform(type)
                && !type.isArray()
                && !Enum.class.isAssignableFrom(type)
                && !Map.class.isAssignableFrom(type)
                && !Collection.class.isAssignableFrom(type);
    }

    public static boolean isPlatform(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    public Collection<JsonProperty> properties() {
        return properties.values();
    }

    public List<JsonProperty> publicIds() {
        return properties().stream()
                .filter(property -> property.publicId() != null)
                .toList();
    }

    public boolean hasPublicIds() {
        return !publicIds().isEmpty();
    }

    public boolean hasAnnotatedIds() {
        return properties().stream().anyMatch(JavaBean::isAnnotated);
    }

    public @Nullable JsonProperty named(String javaName) {
        return properties.get(javaName);
    }

    public @Nullable JsonProperty called(String jsonName) {
        JsonProperty exact = named(jsonName);
        return exact != null
                ? exact
                : properties().stream()
                        .filter(property -> property.isCalled(jsonName))
                        .findFirst()
                        .orElse(null);
    }

    public ResolvableType typeOf(JsonProperty property) {
        return types.getOrDefault(property.name(), ResolvableType.NONE);
    }

    public @Nullable Field fieldOf(JsonProperty property) {
        return fields.get(property.name());
    }

    /** Prefers the field, which runs none of the application's code. A lazy proxy has nothing there. */
    public @Nullable Object valueOf(JsonProperty property, Object bean) {
        Field field = fieldOf(property);
        Object value = field != null && field.trySetAccessible() ? ReflectionUtils.getField(field, bean) : null;
        Method getter = getters.get(property.name());
        return value == null && getter != null && getter.trySetAccessible()
                ? ReflectionUtils.invokeMethod(getter, bean)
                : value;
    }

    private static boolean isAnnotated(JsonProperty property) {
        return property.publicId() != null || property.distributedId() != null;
    }

    private static Stream<Class<?>> withParents(Class<?> contract) {
        return Stream.concat(
                Stream.of(contract), Stream.of(contract.getInterfaces()).flatMap(JavaBean::withParents));
    }

    private static <T> void scan(Supplier<T[]> members, Consumer<T> add) {
        ifLinked(() -> Stream.of(members.get()).forEach(member -> ifLinked(() -> add.accept(member))));
    }

    /** Members may name classes of a library that is absent, and a serializer that does not use them still works. */
    private static void ifLinked(Runnable scan) {
        try {
            scan.run();
        } catch (LinkageError | TypeNotPresentException | MalformedParametersException absent) {
            // No serializer can use these members either.
        }
    }

    private void add(Field field) {
        if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
            fields.putIfAbsent(field.getName(), field);
            add(field.getName(), ResolvableType.forField(field, type), field.getAnnotations());
        }
    }

    private void add(Method method) {
        if (Modifier.isStatic(method.getModifiers()) || method.isSynthetic() || method.getParameterCount() > 1) {
            return;
        }
        String name = nameOf(method);
        boolean isAccessor = !name.equals(method.getName())
                || fields.containsKey(name)
                || method.isAnnotationPresent(PublicId.class)
                || method.isAnnotationPresent(DistributedId.class);
        if (method.getParameterCount() == 0 && name.equals("build") && built == null) {
            built = method.getReturnType();
        } else if (isAccessor && method.getParameterCount() == 0) {
            getters.putIfAbsent(name, method);
            add(name, ResolvableType.forMethodReturnType(method, type), method.getAnnotations());
        } else if (isAccessor && !method.getName().startsWith("get")) {
            ResolvableType taken = ResolvableType.forMethodParameter(method, 0, type);
            add(name, taken, method.getAnnotations());
            add(name, taken, method.getParameterAnnotations()[0]);
        }
    }

    /** Kotlin puts an annotation of a constructor's {@code val} here. */
    private void add(Parameter parameter) {
        if (parameter.isNamePresent() && properties.containsKey(parameter.getName())) {
            add(parameter.getName(), ResolvableType.NONE, parameter.getAnnotations());
        }
    }

    private void add(String name, ResolvableType declared, Annotation[] annotations) {
        types.putIfAbsent(name, declared);
        properties
                .computeIfAbsent(name, unused -> new JsonProperty(type, name, IdShape.of(declared), new ArrayList<>()))
                .annotations()
                .addAll(List.of(annotations));
    }

    private String nameOf(Method method) {
        String name = ACCESSOR.matcher(method.getName()).replaceFirst("");
        if (fields.containsKey(method.getName()) || name.equals(method.getName())) {
            return method.getName();
        }
        // getUId may stand for uId, and getID for id or ID.
        return Stream.of(StringUtils.uncapitalize(name), name)
                .filter(fields::containsKey)
                .findFirst()
                .or(() ->
                        fields.keySet().stream().filter(name::equalsIgnoreCase).findFirst())
                .orElse(Introspector.decapitalize(name));
    }
}
