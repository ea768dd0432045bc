package dev.idgen.internal.mybatis;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ibatis.executor.BatchExecutorException;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.executor.parameter.ParameterHandler;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.SqlCommandType;
import org.apache.ibatis.plugin.Interceptor;
import org.apache.ibatis.plugin.Intercepts;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.plugin.Plugin;
import org.apache.ibatis.plugin.Signature;

/** Where MyBatis hands its statements to idgen. Those that need no id go on untouched. */
@Intercepts({
    @Signature(
            type = Executor.class,
            method = "update",
            args = {MappedStatement.class, Object.class}),
    @Signature(
            type = Executor.class,
            method = "flushStatements",
            args = {}),
    @Signature(type = Executor.class, method = "commit", args = boolean.class)
})
public final class InsertInterceptor implements Interceptor {

    private final MybatisStack stack;
    private final Arguments arguments;
    private final Map<String, WatchedStatement> statements = new ConcurrentHashMap<>();

    InsertInterceptor(MybatisStack stack) {
        this.stack = stack;
        this.arguments = new Arguments(stack.entities()::fieldsOf);
    }

    /** MyBatis offers three handlers for each statement, and finding out that one needs no proxy is slow. */
    @Override
    public Object plugin(Object target) {
        if (target instanceof ParameterHandler handler) {
            RunningInsert.beforeBinding(handler);
        }
        return target instanceof Executor ? Plugin.wrap(target, this) : target;
    }

    @Override
    public Object intercept(Invocation invocation) throws Throwable {
        Object[] args = invocation.getArgs();
        if (args == null || !(args[0] instanceof MappedStatement mapped)) {
            return flush(invocation);
        }
        if (mapped.getSqlCommandType() != SqlCommandType.INSERT) {
            return invocation.proceed();
        }
        List<Slot> slots = arguments.slotsIn(args[1]);
        return slots.isEmpty() && !stack.taken().fills()
                ? invocation.proceed()
                : watched(mapped).run(invocation, args[1], slots);
    }

    /** Keeps one for each id, since a plugin may make a new copy of a statement for every call. */
    private WatchedStatement watched(MappedStatement mapped) {
        WatchedStatement known = statements.get(mapped.getId());
        if (known == null || !known.standsFor(mapped)) {
            known = new WatchedStatement(stack, mapped);
            statements.put(mapped.getId(), known);
        }
        return known;
    }

    private Object flush(Invocation invocation) throws Throwable {
        try {
            return invocation.proceed();
        } catch (InvocationTargetException e) {
            if (e.getTargetException() instanceof BatchExecutorException batch
                    && statements.containsKey(batch.getFailingStatementId())) {
                stack.columns().insertFailed(batch.getFailingSqlStatement(), batch);
            }
            throw e;
        }
    }
}
