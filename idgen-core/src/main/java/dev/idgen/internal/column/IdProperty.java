package dev.idgen.internal.column;

import dev.idgen.IdFormat;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** A property that idgen fills, on any persistence stack. */
public final class IdProperty {

    private final Class<?> owner;
    private final String name;
    private final String subject;
    private final ValueType type;
    private final String generatorName;
    private final @Nullable ShardKey shardKey;

    /**
     * @param owner the entity class
     * @param generatorName empty for the default generator
     * @param shardBy the path from the entity to its shard key, or empty
     * @throws dev.idgen.IdRefusedException if such a property cannot be filled
     */
    public IdProperty(Class<?> owner, String name, Class<?> javaType, String generatorName, String shardBy) {
        this.owner = owner;
        this.name = name;
        this.generatorName = generatorName;
        this.subject = owner == Void.class ? name : owner.getSimpleName() + "." + name;
        this.type = ValueType.of(javaType, subject, generatorName);
        this.shardKey = shardBy.isEmpty() ? null : new ShardKey(owner, shardBy, subject);
    }

    /** Stands for a column that no property maps. The name is for messages. */
    public static IdProperty unmapped(String name, Class<?> javaType, String generatorName) {
        return new IdProperty(Void.class, name, javaType, generatorName, "");
    }

    /** Returns the name of the property that a field or getter stands for. */
    public static String nameOf(Member member) {
        if (!(member instanceof Method)) {
            return member.getName();
        }
        String name = member.getName().replaceFirst("^get(?=\\p{Lu})", "");
        // As in JavaBeans, getURL stands for URL.
        boolean acronym =
                name.length() > 1 && Character.isUpperCase(name.charAt(1)) && Character.isUpperCase(name.charAt(0));
        return acronym ? name : Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    /** Returns the id as a value that the property takes. */
    public Object valueOf(long id, IdFormat format) {
        return type.from(id, format);
    }

    /** Whether a value of the property means "no id yet". */
    public boolean isUnset(@Nullable Object value) {
        return ValueType.isUnset(value);
    }

    public Class<?> owner() {
        return owner;
    }

    public String name() {
        return name;
    }

    public ValueType type() {
        return type;
    }

    public String generatorName() {
        return generatorName;
    }

    @Nullable
    ShardKey shardKey() {
        return shardKey;
    }

    @Override
    public String toString() {
        return subject;
    }
}
