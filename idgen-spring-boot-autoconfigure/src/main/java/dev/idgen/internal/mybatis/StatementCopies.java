package dev.idgen.internal.mybatis;

import dev.idgen.internal.mybatis.statement.KeySource;
import dev.idgen.internal.mybatis.statement.KeyUse;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ibatis.executor.BatchExecutor;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.executor.keygen.Jdbc3KeyGenerator;
import org.apache.ibatis.executor.keygen.KeyGenerator;
import org.apache.ibatis.executor.keygen.NoKeyGenerator;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.SqlSource;
import org.springframework.util.StringUtils;

/**
 * Copies of a mapped statement that render through the {@link RunningInsert}. Each is made once, since the batch executor
 * goes on with a batch only for the same object.
 */
final class StatementCopies {

    /** A subclass, since MyBatis asks the driver for keys only for this class. */
    private static final class OneRowKeys extends Jdbc3KeyGenerator {
        @Override
        public void processAfter(Executor executor, MappedStatement mapped, Statement statement, Object parameter) {
            if (!(executor instanceof BatchExecutor) && RunningInsert.hasOneRow()) {
                super.processAfter(executor, mapped, statement, parameter);
            }
        }
    }

    private final MappedStatement original;
    private final Map<KeyUse, MappedStatement> copies = new ConcurrentHashMap<>();

    StatementCopies(MappedStatement original) {
        this.original = original;
    }

    MappedStatement with(KeyUse use) {
        return copies.computeIfAbsent(use, this::copy);
    }

    private MappedStatement copy(KeyUse use) {
        SqlSource source = parameter -> RunningInsert.render(original, parameter);
        return new MappedStatement.Builder(
                        original.getConfiguration(), original.getId(), source, original.getSqlCommandType())
                .resource(original.getResource())
                .parameterMap(original.getParameterMap())
                .resultMaps(original.getResultMaps())
                .fetchSize(original.getFetchSize())
                .timeout(original.getTimeout())
                .statementType(original.getStatementType())
                .resultSetType(original.getResultSetType())
                .cache(original.getCache())
                .flushCacheRequired(original.isFlushCacheRequired())
                .useCache(original.isUseCache())
                .databaseId(original.getDatabaseId())
                .lang(original.getLang())
                .keyGenerator(keyGenerator(use))
                .keyProperty(StringUtils.arrayToCommaDelimitedString(original.getKeyProperties()))
                .keyColumn(StringUtils.arrayToCommaDelimitedString(original.getKeyColumns()))
                .build();
    }

    /** A library's own generator may fill other keys, so it stays. */
    private KeyGenerator keyGenerator(KeyUse use) {
        KeyGenerator own = original.getKeyGenerator();
        if (use == KeyUse.STATEMENT || !(own instanceof Jdbc3KeyGenerator || KeySource.selectsKey(own))) {
            return own;
        }
        return use == KeyUse.IDGEN ? NoKeyGenerator.INSTANCE : new OneRowKeys();
    }
}
