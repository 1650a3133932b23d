package dev.sinter.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.profile.PlanDifference.Change;
import dev.sinter.profile.PlanDifference.Line;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlanDifferenceTest {
    private static List<String> without(Change change, List<Line> lines) {
        return lines.stream()
                .filter(line -> line.change() != change)
                .map(Line::text)
                .toList();
    }

    @Test
    void anOperatorThatOnlyMovedUpIsUnchanged() {
        assertThat(PlanDifference.between("Limit\n+- Project\n   +- Scan", "Limit\n+- Scan"))
                .containsExactly(
                        new Line(Change.KEPT, "Limit"),
                        new Line(Change.REMOVED, "+- Project"),
                        new Line(Change.KEPT, "+- Scan"));
    }

    @Test
    void holdsBothPlansWhateverTheirSize() {
        Random random = new Random(3);
        for (int round = 0; round < 300; round++) {
            int size = round == 0 ? 3000 : 0;
            List<String> before = random.ints(size + random.nextInt(12), 0, 5)
                    .mapToObj(i -> "Scan " + i)
                    .toList();
            List<String> after = random.ints(size + random.nextInt(12), 0, 5)
                    .mapToObj(i -> "Scan " + i)
                    .toList();
            List<Line> lines = PlanDifference.between(String.join("\n", before), String.join("\n", after));
            assertThat(without(Change.ADDED, lines)).isEqualTo(before);
            assertThat(without(Change.REMOVED, lines)).isEqualTo(after);
        }
    }
}
