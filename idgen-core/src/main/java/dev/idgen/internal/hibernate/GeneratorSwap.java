package dev.idgen.internal.hibernate;

import static dev.idgen.internal.hibernate.VersionedCalls.invoke;

import java.lang.reflect.Method;
import java.util.function.UnaryOperator;
import org.hibernate.generator.Generator;
import org.hibernate.id.IdentityGenerator;
import org.hibernate.id.factory.internal.IdentifierGeneratorUtil;
import org.hibernate.mapping.GeneratorCreator;
import org.hibernate.mapping.IdentifierGeneratorCreator;
import org.hibernate.mapping.SimpleValue;

/** Swaps the generator of a mapped id. This takes an internal setter, whose parameter type differs between 6.6 and 7. */
final class GeneratorSwap {

    private static final Method GETTER = method(SimpleValue.class, "getCustomIdGeneratorCreator");
    private static final Method SETTER =
            method(SimpleValue.class, "setCustomIdGeneratorCreator", GETTER.getReturnType());

    private GeneratorSwap() {}

    /** @param swap gets the generator that Hibernate would use, and returns the one to use */
    static void install(SimpleValue id, UnaryOperator<Generator> swap) {
        if (GETTER.getReturnType() != GeneratorCreator.class) {
            Hibernate6.install(id, swap);
        } else {
            wrapCreator(id, swap);
        }
    }

    /** Does the same for an id whose generator an annotation names. */
    static void wrap(SimpleValue id, UnaryOperator<Generator> swap) {
        if (GETTER.getReturnType() != GeneratorCreator.class) {
            Hibernate6.wrap(id, swap);
        } else {
            wrapCreator(id, swap);
        }
    }

    private static void wrapCreator(SimpleValue id, UnaryOperator<Generator> swap) {
        if (invoke(GETTER, id) instanceof GeneratorCreator original && !isAssigned(original)) {
            GeneratorCreator swapping = context -> swap.apply(original.createGenerator(context));
            invoke(SETTER, id, swapping);
        }
    }

    private static boolean isAssigned(GeneratorCreator creator) {
        return Boolean.TRUE.equals(invoke(method(GeneratorCreator.class, "isAssigned"), creator));
    }

    private static Method method(Class<?> owner, String name, Class<?>... parameters) {
        try {
            return owner.getMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            throw Takeover.hadNoEffect("any entity");
        }
    }

    /** A class of its own, since Hibernate 7 lacks the types that it names. */
    private static final class Hibernate6 {
        static void wrap(SimpleValue id, UnaryOperator<Generator> swap) {
            IdentifierGeneratorCreator original = id.getCustomIdGeneratorCreator();
            if (original != null) {
                IdentifierGeneratorCreator swapping = context -> swap.apply(original.createGenerator(context));
                id.setCustomIdGeneratorCreator(swapping);
                // An embedded id ignores its generator as long as it has the default strategy.
                id.setIdentifierGeneratorStrategy("idgen");
            }
        }

        static void install(SimpleValue id, UnaryOperator<Generator> swap) {
            if (id.getCustomIdGeneratorCreator() != null
                    || SimpleValue.DEFAULT_ID_GEN_STRATEGY.equals(id.getIdentifierGeneratorStrategy())) {
                return;
            }
            IdentifierGeneratorCreator swapping = context -> {
                Generator original = IdentifierGeneratorUtil.createLegacyIdentifierGenerator(
                        id,
                        context.getIdentifierGeneratorFactory(),
                        context.getDatabase().getDialect(),
                        null,
                        null,
                        context.getRootClass());
                if (original instanceof IdentityGenerator) {
                    id.getColumns().get(0).setIdentity(true);
                }
                return swap.apply(original);
            };
            id.setCustomIdGeneratorCreator(swapping);
        }
    }
}
