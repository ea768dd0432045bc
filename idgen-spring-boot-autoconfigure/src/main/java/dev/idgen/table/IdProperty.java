package dev.idgen.table;

import dev.idgen.IdGenerator;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** A property that idgen fills, on any persistence stack. */
public final class IdProperty {

    private final Class<?> owner;
    private final String name;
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
        String subject = owner.getSimpleName() + "." + name;
        this.type = ValueType.of(javaType, subject, generatorName);
        this.shardKey = shardBy.isEmpty() ? null : new ShardKey(owner, shardBy, subject);
    }

    /** Returns the name of the property that a field or getter stands for. */
    public static String nameOf(Member member) {
        return member instanceof Method
                ? StringUtils.uncapitalizeAsProperty(member.getName().replaceFirst("^get(?=\\p{Lu})", ""))
                : member.getName();
    }

    /** Returns a new value for the entity. The generator is not asked for if the type needs none. */
    public Object next(Supplier<IdGenerator> generator, Object entity) {
        if (type == ValueType.UUID) {
            return ValueType.nextUuid();
        }
        IdGenerator ids = generator.get();
        if (shardKey != null) {
            return type.from(ids.nextIdInShardOf(shardKey.of(entity)), ids.format());
        }
        return type == ValueType.STRING ? ids.nextString() : type.from(ids.nextId(), ids.format());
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

    boolean hasShardKey() {
        return shardKey != null;
    }

    @Override
    public String toString() {
        return owner.getSimpleName() + "." + name;
    }
}
