package dev.idgen.internal.controllers;

import dev.idgen.IdRefusedException;
import dev.idgen.internal.json.IdShape;
import dev.idgen.internal.json.JavaBean;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.InitBinder;
import org.springframework.web.method.ControllerAdviceBean;

/**
 * Spring prefers a {@code PropertyEditor} to any conversion, so one for the id's type would read the plain id. Only
 * running the {@code @InitBinder} methods tells which there are.
 */
final class EditorProbe {

    private EditorProbe() {}

    static List<IdRefusedException> problemsOf(ApplicationContext beans, String controller, Handlers handlers) {
        List<IdRefusedException> problems = new ArrayList<>();
        Class<?> type = beans.getType(controller, false);
        if (type == null
                || (handlers.tokens.isEmpty() && handlers.forms.withPublicIds().isEmpty())) {
            return problems;
        }
        WebDataBinder binder = new WebDataBinder(null);
        ControllerAdviceBean.findAnnotatedBeans(beans).stream()
                .filter(advice -> advice.isApplicableToBeanType(type))
                .forEach(advice -> initialize(binder, handlers, advice.getBeanType(), advice::resolveBean));
        initialize(binder, handlers, type, () -> beans.getBean(controller));
        handlers.tokens.stream()
                .filter(parameter -> isEdited(binder, IdShape.of(ResolvableType.forMethodParameter(parameter)), null))
                .forEach(parameter ->
                        problems.add(edited(ClassUtils.getUserClass(type).getSimpleName() + "."
                                + parameter.getExecutable().getName())));
        handlers.forms.withPublicIds().stream()
                .flatMap(form -> JavaBean.of(form).publicIds().stream())
                .filter(property -> isEdited(binder, property.shape(), property.name()))
                .forEach(property -> problems.add(edited(property.toString())));
        return problems;
    }

    private static void initialize(
            WebDataBinder binder, Handlers handlers, @Nullable Class<?> type, Supplier<Object> bean) {
        if (type == null) {
            return;
        }
        for (Method method : MethodIntrospector.selectMethods(type, (ReflectionUtils.MethodFilter)
                each -> AnnotatedElementUtils.hasAnnotation(each, InitBinder.class))) {
            InitBinder only = AnnotatedElementUtils.findMergedAnnotation(method, InitBinder.class);
            if (only == null
                    || (only.value().length > 0 && Stream.of(only.value()).noneMatch(handlers.boundNames::contains))) {
                continue;
            }
            Object[] arguments = Stream.of(method.getParameterTypes())
                    .map(parameter -> parameter.isInstance(binder) ? binder : null)
                    .toArray();
            try {
                ReflectionUtils.makeAccessible(method);
                method.invoke(bean.get(), arguments);
            } catch (ReflectiveOperationException | RuntimeException needsRequest) {
                // The editors that it registered until then still count.
            }
        }
    }

    /** An editor for the elements of a collection is not asked, since the collection is converted as a whole. */
    private static boolean isEdited(WebDataBinder binder, IdShape shape, @Nullable String property) {
        return binder.findCustomEditor(shape.type(), property) != null;
    }

    private static IdRefusedException edited(String name) {
        return new IdRefusedException(
                name + " has @PublicId, but an @InitBinder method registers a PropertyEditor for its type, which would"
                        + " read the plain id.",
                "Register a Converter or a Formatter with the application instead, or limit the editor to other fields.");
    }
}
