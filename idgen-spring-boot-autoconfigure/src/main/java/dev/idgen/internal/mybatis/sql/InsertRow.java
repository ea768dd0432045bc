package dev.idgen.internal.mybatis.sql;

import java.util.List;

/**
 * The values of one row.
 *
 * @param end where another value can go
 * @param parametersToEnd how many {@code ?} the statement has up to there
 */
public record InsertRow(List<Cell> cells, int end, int parametersToEnd) {}
