package dev.idgen.internal.input;

import dev.idgen.IdRefusedException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Collects refusals, so that one start names them all. */
public final class Problems {

    /** The cause of a refusal that stands for several, from which an outer collector takes them again. */
    private static final class Several extends Exception {
        private static final long serialVersionUID = 1;

        final transient List<IdRefusedException> refusals;

        Several(List<IdRefusedException> refusals) {
            super(refusals.size() + " problems", refusals.get(0), true, false);
            this.refusals = refusals;
        }
    }

    private final Map<String, IdRefusedException> byMessage = new LinkedHashMap<>();

    /** Runs the action for all items, and then throws what it refused. */
    public static <T> void forEach(Iterable<? extends T> items, Consumer<? super T> action) {
        Problems problems = new Problems();
        items.forEach(item -> problems.attempt(() -> action.accept(item)));
        problems.throwIfAny();
    }

    /** Runs all checks, and then throws what they refused. */
    public static void checkAll(Runnable... checks) {
        forEach(List.of(checks), Runnable::run);
    }

    /** Returns whether the check passed. */
    public boolean attempt(Runnable check) {
        try {
            check.run();
            return true;
        } catch (IdRefusedException refusal) {
            add(refusal);
            return false;
        }
    }

    public void add(IdRefusedException refusal) {
        if (refusal.getCause() instanceof Several several) {
            several.refusals.forEach(this::add);
        } else {
            byMessage.putIfAbsent(String.valueOf(refusal.getMessage()), refusal);
        }
    }

    public List<IdRefusedException> all() {
        return List.copyOf(byMessage.values());
    }

    public boolean isEmpty() {
        return byMessage.isEmpty();
    }

    public void throwIfAny() {
        List<IdRefusedException> all = all();
        if (all.size() == 1) {
            throw all.get(0);
        }
        if (!all.isEmpty()) {
            StringBuilder list = new StringBuilder("idgen found " + all.size() + " problems.");
            for (int i = 0; i < all.size(); i++) {
                list.append("%n%n%d. %s%n   %s"
                        .formatted(i + 1, all.get(i).problem(), all.get(i).fix()));
            }
            throw new IdRefusedException(
                    list + System.lineSeparator(), "Fix each of them as it says.", new Several(all));
        }
    }
}
