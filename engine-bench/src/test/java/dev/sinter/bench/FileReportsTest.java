package dev.sinter.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each report fails if the engines' answers differ. */
class FileReportsTest {
    @TempDir
    Path folder;

    @Test
    void everyWholeJobAgreesWithDuckDb() throws Exception {
        assertThat(JobsReport.render(0.001, 1, folder))
                .contains("3000 rows", "| Write partitions |", "Geometric mean")
                .doesNotContain("NaN");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void everyStepAgreesWithDuckDb() throws Exception {
        assertThat(StepsReport.render(0.01, 1, folder))
                .contains("| TPC-H from Parquet |", "| Growth | On one thread, % |")
                .doesNotContain("NaN", "Infinity");
        assertThat(folder).isEmptyDirectory();
    }
}
