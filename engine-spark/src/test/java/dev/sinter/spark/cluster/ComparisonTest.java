package dev.sinter.spark.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.bench.workload.BenchmarkQuery;
import dev.sinter.spark.cluster.Comparison.Run;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private final Run local = Run.parse("500\nA\t10\t2\t[1]\nB\t40\t8\t\n");

    @Test
    void theTableHasBothTimesAndTheirRatios() {
        Comparison comparison = new Comparison(local, Run.parse("9000\nA\t100\t8\t[1]\nB\t400\t128\t\n"));
        assertThat(comparison.disagreements()).isEmpty();
        assertThat(comparison.render())
                .contains("| A | 10.0 | 100 | 10.0 | 2.00 | 8.00 | 4.00 |")
                .contains("| **Geometric mean** | 20.0 | 200 | 10.0 | 4.00 | 32.0 | 8.00 |")
                .contains("0.5 s locally and 9.0 s on the cluster. All answers were the same.");
    }

    @Test
    void aDifferentAnswerIsNamed() {
        Comparison comparison = new Comparison(local, Run.parse("9000\nA\t100\t8\t[1]\nB\t400\t128\t[2]\n"));
        assertThat(comparison.disagreements()).containsExactly("B");
        assertThat(comparison.render()).contains("The answers differed for B.");
    }

    @Test
    void aMeasurementHoldsTheRowsAndSurvivesAsALine() {
        try (Session session = Session.create()) {
            Measurement taken = Measurement.take(session, new BenchmarkQuery("A", "VALUES (2, 'a\\tb'), (1, NULL)"), 2);
            assertThat(taken.answer()).isEqualTo("[1,null][2,a\tb]");
            assertThat(Measurement.parse(taken.toLine())).isEqualTo(taken);
        }
    }
}
