package dev.sinter.spark.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import java.io.IOException;
import java.lang.reflect.InaccessibleObjectException;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.SparkException;
import org.junit.jupiter.api.Test;

class SparkErrorsTest {
    @Test
    void aClosedPackageIsReportedWithTheFlagThatOpensIt() throws Exception {
        var field = Pattern.class.getDeclaredField("pattern");
        assertThatThrownBy(() -> field.setAccessible(true))
                .isInstanceOfSatisfying(InaccessibleObjectException.class, closed -> {
                    Throwable thrown = new SparkException("Job aborted", new ExceptionInInitializerError(closed));
                    assertThat(SparkErrors.from(thrown, Map.of()).reason())
                            .contains("--add-opens=java.base/java.util.regex=ALL-UNNAMED");
                });
    }

    @Test
    void aBadArgumentOutsideAnExpressionIsNoDataError() {
        Throwable thrown = new SparkException("Job aborted", new IllegalArgumentException("Wrong file system"));
        assertThat(SparkErrors.from(thrown, Map.of()).sqlState()).isEqualTo("58000");
    }

    @Test
    void anUnknownFailureShowsItsRootWithoutGeneratedNames() {
        Throwable thrown = new SparkException("Job aborted", new IOException("Cannot read sinter_object_1_"));
        SinterException failure = SparkErrors.from(thrown, Map.of("sinter_object_1_", "orders"));
        assertThat(failure.sqlState()).isEqualTo("58030");
        assertThat(failure.reason()).isEqualTo("Spark failed: Cannot read orders");
        assertThat(failure).cause().isSameAs(thrown);
    }
}
