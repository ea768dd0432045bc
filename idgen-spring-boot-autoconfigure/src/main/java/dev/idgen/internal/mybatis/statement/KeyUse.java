package dev.idgen.internal.mybatis.statement;

/** Who gives an entity its id after an INSERT that asks the database for it, but has it from idgen. */
public enum KeyUse {
    /** The database is not asked. It might answer with an id that it did not use. */
    IDGEN,
    /** The driver answers for a single row. For several it would count on from one key, so it is not asked. */
    DRIVER_FOR_ONE_ROW,
    /** The statement's own way stays. */
    STATEMENT
}
