package dev.idgen.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows that the fault run's check can fail. */
class TapeTest {

    @TempDir
    Path directory;

    @Test
    void countsDistinctIds() {
        assertThat(Tape.check(List.of(tape("a", 1, 4, 5), tape("b", 2, 3), tape("c"))))
                .isEqualTo(5);
    }

    @Test
    void catchesADuplicate() {
        List<Tape> tapes = List.of(tape("a", 1, 4, 5), tape("b", 2, 5));
        assertThatThrownBy(() -> Tape.check(tapes)).hasMessageStartingWith("5 was issued twice");
    }

    @Test
    void catchesAStepBack() {
        List<Tape> tapes = List.of(tape("a", 1, 4, 3));
        assertThatThrownBy(() -> Tape.check(tapes)).hasMessageStartingWith("3 does not rise");
    }

    private Tape tape(String name, long... ids) {
        Tape tape = new Tape(directory.resolve(name));
        tape.record(() -> ids);
        return tape;
    }
}
