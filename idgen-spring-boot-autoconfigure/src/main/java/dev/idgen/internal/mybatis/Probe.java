package dev.idgen.internal.mybatis;

import dev.idgen.IdFormat;
import dev.idgen.internal.column.IdProperty;
import dev.idgen.internal.column.ValueType;
import dev.idgen.internal.mybatis.mapping.TableShapes;
import dev.idgen.internal.mybatis.sql.Cell;
import dev.idgen.internal.mybatis.sql.Insert;
import dev.idgen.internal.mybatis.sql.InsertRow;
import dev.idgen.internal.mybatis.statement.InsertStatement;
import dev.idgen.internal.mybatis.statement.Rendering;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows where a statement writes unset ids. MyBatis maps no tables, so the statement is rendered with a marker in place of
 * each. An id that is set is never touched, since other threads may be reading its entity.
 */
final class Probe {

    /**
     * A column whose value is made from an id. Both names are as they are written in SQL.
     *
     * @param isExact whether the value is the id itself
     */
    record Place(String table, String column, boolean isExact) {}

    // Arbitrary, so that no real argument is likely to equal a marker.
    private static final int MARGIN_DIVISOR = 997;
    private static final int SHORTEST_MARKER_TEXT = 10;
    private static final Pattern MARKER_IN_TEXT =
            Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\d{" + SHORTEST_MARKER_TEXT + ",}");

    final Rendering rendering;

    private final Map<Object, Slot> byMarker = new HashMap<>();
    private final Map<Slot, Set<Place>> places = new HashMap<>();

    Probe(InsertStatement statement, @Nullable Object parameter, List<Slot> unset, TableShapes shapes) {
        try {
            for (int index = 0; index < unset.size(); index++) {
                mark(unset.get(index), index);
            }
            rendering = new Rendering(statement.mapped(), parameter, shapes);
            List<Optional<Slot>> parameters = IntStream.range(0, rendering.parameterCount())
                    .mapToObj(index -> slotOf(rendering.valueAt(index)))
                    .toList();
            Stream.concat(
                            parameters.stream().flatMap(Optional::stream),
                            slotsIn(rendering.sql().text()))
                    .forEach(slot -> places.put(slot, new LinkedHashSet<>()));
            if (!places.isEmpty()) {
                rendering.inserts().forEach(insert -> findPlaces(insert, parameters));
            }
        } finally {
            unset.forEach(Slot::reset);
        }
    }

    /** Whether the statement uses the id at all. */
    boolean uses(Slot slot) {
        return places.containsKey(slot);
    }

    Set<Place> placesOf(Slot slot) {
        return places.getOrDefault(slot, Set.of());
    }

    private void mark(Slot slot, int index) {
        IdProperty property = slot.field.property();
        long capacity = property.type().capacity();
        long number = capacity - capacity / MARGIN_DIVISOR - index;

        Object marker = property.valueOf(number, IdFormat.PLAIN);
        byMarker.put(marker, slot);
        // A statement may read the number out of a value object, or have it in its text.
        String text = property.type() == ValueType.UUID ? new UUID(0, number).toString() : Long.toString(number);
        if (text.length() >= SHORTEST_MARKER_TEXT) {
            byMarker.put(text, slot);
        }
        slot.set(marker);
    }

    private Optional<Slot> slotOf(@Nullable Object value) {
        return Optional.ofNullable(value)
                .map(byMarker::get)
                .or(() -> value instanceof Number || value instanceof UUID
                        ? Optional.ofNullable(byMarker.get(value.toString()))
                        : Optional.empty());
    }

    private Stream<Slot> slotsIn(String text) {
        return MARKER_IN_TEXT.matcher(text).results().flatMap(found -> slotOf(found.group()).stream());
    }

    private void findPlaces(Insert insert, List<Optional<Slot>> parameters) {
        for (InsertRow row : insert.rows()) {
            for (int index = 0; index < insert.columns().size(); index++) {
                Cell cell = row.cells().get(index);
                Place place = new Place(
                        insert.table(),
                        insert.columns().get(index),
                        !cell.token().isEmpty());
                Stream<Slot> inText = cell.isParameter()
                        ? Stream.empty()
                        : slotsIn(rendering.sql().text().substring(cell.start(), cell.end()));
                Stream.concat(cell.parameterIndexes().mapToObj(parameters::get).flatMap(Optional::stream), inText)
                        .forEach(slot -> places.computeIfAbsent(slot, key -> new LinkedHashSet<>())
                                .add(place));
            }
        }
    }
}
