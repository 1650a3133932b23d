package dev.sinter.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.profile.PlanLayout.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlanLayoutTest {
    private final Random random = new Random(7);
    private int operators;
    private int stages;

    private OperatorMetrics tree(int depth, int stage) {
        List<OperatorMetrics> inputs = new ArrayList<>();
        int count = depth == 0 ? 0 : new int[] {0, 1, 1, 1, 1, 2, 2, 4}[random.nextInt(8)];
        for (int i = 0; i < count; i++) {
            inputs.add(tree(depth - 1, new int[] {0, stage, stage, ++stages}[random.nextInt(4)]));
        }
        return SampleMetrics.operator(operators++, "Operator", stage, 1, inputs);
    }

    @Test
    void nothingOverlapsAndNoEdgeCrossesAnOperator() {
        for (int round = 0; round < 200; round++) {
            operators = 0;
            PlanLayout layout = new PlanLayout(List.of(tree(8, 0), tree(2, ++stages)));
            assertThat(layout.places()).hasSize(operators);
            // Each is a column, and the heights between which something is drawn in it.
            List<int[]> taken = new ArrayList<>();
            for (Place place : layout.places()) {
                assertThat(place.left()).isBetween(0, layout.width() - PlanLayout.CARD_WIDTH);
                assertThat(place.cardBottom()).isLessThan(layout.height());
                assertThat(place.bottomOfBox.column).isEqualTo(place.column);
                assertThat(place.bottomOfBox.operator.stage()).isEqualTo(place.operator.stage());
                int bottom = place.inputs.isEmpty() ? place.cardBottom() : place.inputs.get(0).top;
                taken.add(new int[] {place.column, place.top, bottom});
                Set<Integer> crossed = new HashSet<>();
                for (Place input : place.inputs) {
                    for (int column = input.column;
                            column != place.column;
                            column += Integer.signum(place.column - column)) {
                        if (crossed.add(column)) {
                            taken.add(new int[] {column, place.cardTop(), input.top});
                        }
                    }
                }
            }
            taken.sort(Arrays::compare);
            for (int i = 1; i < taken.size(); i++) {
                if (taken.get(i)[0] == taken.get(i - 1)[0]) {
                    assertThat(taken.get(i)[1]).isGreaterThanOrEqualTo(taken.get(i - 1)[2]);
                }
            }
        }
    }
}
