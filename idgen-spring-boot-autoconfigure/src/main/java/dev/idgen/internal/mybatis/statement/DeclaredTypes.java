package dev.idgen.internal.mybatis.statement;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.mapping.MappedStatement;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/** What a mapper's method, or a {@code parameterType}, says about a statement's arguments. */
public final class DeclaredTypes {

    private static final int DEEPEST_TYPE = 3;

    private final List<ResolvableType> arguments = new ArrayList<>();
    private final Map<String, ResolvableType> byName = new HashMap<>();
    private final List<Class<?>> beans;

    DeclaredTypes(MappedStatement statement, Class<?> mapper) {
        String name = StringUtils.unqualify(statement.getId());
        Stream.of(mapper.getMethods())
                .filter(method -> method.getName().equals(name) && !method.isDefault() && !method.isBridge())
                .findFirst()
                .ifPresent(method -> addArgumentsOf(method, mapper));
        Class<?> parameterType = statement.getParameterMap().getType();
        if (parameterType != null
                && !isPlatform(parameterType)
                && arguments.size() < 2
                && beansIn(arguments).isEmpty()) {
            arguments.clear();
            arguments.add(ResolvableType.forClass(parameterType));
        }
        this.beans = beansIn(arguments);
    }

    private void addArgumentsOf(Method method, Class<?> mapper) {
        Parameter[] parameters = method.getParameters();
        for (int i = 0; i < parameters.length; i++) {
            ResolvableType type = ResolvableType.forMethodParameter(method, i, mapper);
            Param param = parameters[i].getAnnotation(Param.class);
            arguments.add(type);
            byName.put("param" + (i + 1), type);
            if (param != null || parameters.length > 1 || elementOf(type) != null) {
                byName.put(param != null ? param.value() : parameters[i].getName(), type);
            }
        }
        if (parameters.length == 1 && elementOf(arguments.get(0)) != null) {
            Stream.of("list", "collection", "array").forEach(name -> byName.put(name, arguments.get(0)));
        }
    }

    /** Returns the application's classes among the arguments, their type arguments, and the elements of their fields. */
    public List<Class<?>> beans() {
        return beans;
    }

    private static List<Class<?>> beansIn(List<ResolvableType> arguments) {
        return arguments.stream().flatMap(type -> beansIn(type, 0)).distinct().toList();
    }

    private static Stream<Class<?>> beansIn(ResolvableType type, int depth) {
        if (depth > DEEPEST_TYPE) {
            return Stream.empty();
        }
        List<ResolvableType> inside = new ArrayList<>(List.of(type.getGenerics()));
        Class<?> raw = type.toClass();
        boolean isBean = !type.isArray() && !isPlatform(raw);
        if (type.isArray()) {
            inside.add(type.getComponentType());
        } else if (isBean && depth == 0) {
            ReflectionUtils.doWithFields(
                    raw,
                    field -> Optional.ofNullable(elementOf(ResolvableType.forField(field, type)))
                            .ifPresent(inside::add),
                    field -> !Modifier.isStatic(field.getModifiers()));
        }
        return Stream.concat(
                isBean ? Stream.of(raw) : Stream.empty(), inside.stream().flatMap(each -> beansIn(each, depth + 1)));
    }

    /** Returns the class that has the property at the end of a {@code keyProperty}, unless only a value can tell. */
    public Optional<Class<?>> ownerOf(String path) {
        List<String> steps = new ArrayList<>(List.of(StringUtils.delimitedListToStringArray(path, ".")));
        steps.remove(steps.size() - 1);
        ResolvableType type = arguments.size() == 1 ? arguments.get(0) : ResolvableType.NONE;
        if (!steps.isEmpty() && byName.containsKey(steps.get(0))) {
            type = byName.getOrDefault(steps.remove(0), type);
        }
        for (String step : steps) {
            type = typeOf(step, rowOf(type));
        }
        Class<?> owner = rowOf(type).toClass();
        boolean isOpen = isPlatform(owner) || owner.isInterface();
        return Map.class.isAssignableFrom(owner) || !isOpen ? Optional.of(owner) : Optional.empty();
    }

    /** Returns the type of a property, which is {@link ResolvableType#NONE} if there is none. */
    public static ResolvableType typeOf(String property, ResolvableType owner) {
        Method getter = ClassUtils.getMethodIfAvailable(owner.toClass(), "get" + StringUtils.capitalize(property));
        if (getter != null && getter.getParameterCount() == 0) {
            return ResolvableType.forType(getter.getGenericReturnType(), owner.as(getter.getDeclaringClass()));
        }
        Field field = ReflectionUtils.findField(owner.toClass(), property);
        return field == null ? ResolvableType.NONE : ResolvableType.forField(field, owner);
    }

    private static ResolvableType rowOf(ResolvableType type) {
        ResolvableType element = elementOf(type);
        return element == null || Map.class.isAssignableFrom(type.toClass()) ? type : element;
    }

    /** Returns the type of the values in an array, a collection or a map. */
    public static @Nullable ResolvableType elementOf(ResolvableType type) {
        if (type.isArray()) {
            return type.getComponentType();
        }
        if (Map.class.isAssignableFrom(type.toClass())) {
            return type.asMap().getGeneric(1);
        }
        return Collection.class.isAssignableFrom(type.toClass())
                ? type.asCollection().getGeneric()
                : null;
    }

    public static boolean isPlatform(Class<?> type) {
        return type.isEnum() || type.getPackageName().startsWith("java.");
    }
}
