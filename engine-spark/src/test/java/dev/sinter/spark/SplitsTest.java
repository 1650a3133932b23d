package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import org.junit.jupiter.api.Test;

class SplitsTest {
    @Test
    void aRandomSplitHasTheLocalRowsWhateverThePartitions() {
        try (BothEngines both = new BothEngines()) {
            int first = both.same(session -> part(session, 3, 0)).size();
            int second = both.same(session -> part(session, 2, 1)).size();
            assertThat(first).isBetween(700, 800);
            assertThat(first + second).isEqualTo(1000);
        }
    }

    private static DataFrame part(Session session, int partitions, int index) {
        DataFrame rows = session.range(1000).selectExpr("id % 4 AS k", "nullif(string(id % 3), '0') AS s");
        return rows.repartition(partitions)
                .randomSplit(new double[] {3, 1}, 7)[index]
                .toDF()
                .orderBy("k", "s");
    }
}
