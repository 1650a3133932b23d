package dev.sinter.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MarkdownTableTest {
    @Test
    void printsRatiosOfMeasuredColumnsAndGeometricMeans() {
        MarkdownTable table = new MarkdownTable("Query", List.of("a", "b"));
        table.addColumn("Slow", new double[] {20, 320});
        table.addColumn("Fast", new double[] {10, 40});
        table.addRatio("Ratio", "Slow", "Fast");
        table.addRatio("Left out", "Slow", "Not measured");

        assertThat(table.renderWithGeometricMeans()).isEqualTo("""
                | Query | Slow | Fast | Ratio |
                |---|--:|--:|--:|
                | a | 20.0 | 10.0 | 2.00 |
                | b | 320 | 40.0 | 8.00 |
                | **Geometric mean** | 80.0 | 20.0 | 4.00 |
                """);
    }
}
