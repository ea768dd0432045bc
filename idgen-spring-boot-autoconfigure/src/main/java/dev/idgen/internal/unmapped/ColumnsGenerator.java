package dev.idgen.internal.unmapped;

import dev.idgen.IdFormat;
import dev.idgen.IdGenerator;
import dev.idgen.IdRefusedException;
import dev.idgen.internal.column.Binding;
import dev.idgen.internal.column.FilledColumn;
import dev.idgen.internal.generator.ManagedGenerator;
import dev.idgen.internal.generator.PatternFormat;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A named generator as the application's code gets it, if it has columns: each id is above their rows and fits them all. */
final class ColumnsGenerator implements IdGenerator {

    /** @param ids the narrowest column's generator. All columns count on the named one's counter, so any of theirs would be unique. */
    private record Fit(List<FilledColumn> columns, List<Binding> bindings, ManagedGenerator ids) {

        long checked(long id) {
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).checked(id, bindings.get(i));
            }
            return id;
        }

        String checked(String text) {
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).checked(text, bindings.get(i));
            }
            return text;
        }
    }

    final ManagedGenerator named;

    private final Supplier<List<FilledColumn>> columns;
    private volatile @Nullable Fit fit;

    /** @param columns may read the database, and is asked until it has answered */
    ColumnsGenerator(ManagedGenerator named, Supplier<List<FilledColumn>> columns) {
        this.named = named;
        this.columns = columns;
    }

    @Override
    public long nextId() {
        Fit present = fit();
        return present.checked(present.ids().nextId());
    }

    @Override
    public long[] nextIds(int count) {
        Fit present = fit();
        long[] ids = present.ids().nextIds(count);
        if (count > 0) {
            present.checked(ids[count - 1]);
        }
        return ids;
    }

    @Override
    public String nextString() {
        if (format() instanceof PatternFormat pattern) {
            pattern.checkCanWrite();
        }
        return fit().checked(format().format(nextId()));
    }

    @Override
    public IdGenerator scoped(String scope) {
        if (!PatternFormat.showsScope(format())) {
            throw new IdRefusedException(
                    "idgen cannot tell the scopes of the rows in the columns of " + named + ".",
                    "Put {scope} into its format.pattern.");
        }
        var unused = fit();
        return named.scoped(scope);
    }

    @Override
    public long nextIdInShardOf(long shardKey) {
        Fit present = fit();
        return present.checked(present.ids().nextIdInShardOf(shardKey));
    }

    @Override
    public IdFormat format() {
        return named.format();
    }

    /** Refuses columns that no id suits together. One that is full or out of reach has been logged, and stops no start. */
    void checkAtStart(List<FilledColumn> found) {
        if (found.stream().allMatch(column -> column.binding().isPresent())) {
            var unused = fitTo(found);
        }
    }

    private Fit fit() {
        Fit last = fit;
        if (last == null) {
            return fitTo(columns.get());
        }
        for (int i = 0; i < last.columns().size(); i++) {
            if (!last.columns().get(i).ready().equals(last.bindings().get(i))) {
                return fitTo(last.columns());
            }
        }
        return last;
    }

    private Fit fitTo(List<FilledColumn> found) {
        List<Binding> bindings = found.stream().map(FilledColumn::ready).toList();
        ManagedGenerator narrowest = bindings.stream()
                .map(binding -> (ManagedGenerator) binding.generator())
                .min(Comparator.comparingLong(ManagedGenerator::limit))
                .orElseThrow();
        for (int i = 0; i < found.size(); i++) {
            if (!narrowest.equals(bindings.get(i).generator())) {
                narrowest.startAbove(
                        bindings.get(i).floor(),
                        found.get(i).column().property().toString());
            }
        }
        Fit made = new Fit(found, bindings, narrowest);
        fit = made;
        return made;
    }

    @Override
    public String toString() {
        return named.toString();
    }
}
