package dev.sinter.spark.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sinter.Dataset;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.spark.LocalSpark;
import java.util.function.Function;
import org.apache.spark.TaskContext;

/** Runs a program locally and on Spark, and compares what comes of it. */
final class BothEngines {
    private BothEngines() {}

    /** The rows as text, which both engines must give in the same order. */
    static String rows(Function<Session, Dataset<?>> program) {
        try (Session local = LocalSpark.localSession();
                Session remote = LocalSpark.session()) {
            Dataset<?> expected = program.apply(local);
            Dataset<?> actual = program.apply(remote);
            String text = actual.toDF().collectAsList().toString();
            assertThat(text).isEqualTo(expected.toDF().collectAsList().toString());
            assertThat(actual.schema()).isEqualTo(expected.schema());
            return text;
        }
    }

    /** The error on Spark, whose SQLSTATE and reason must be the local ones. */
    static SinterException failure(Function<Session, Dataset<?>> program) {
        SinterException actual = failureOnSpark(program);
        try (Session local = LocalSpark.localSession()) {
            SinterException expected = catchThrowableOfType(SinterException.class, program.apply(local)::collectAsList);
            assertThat(actual.reason()).isEqualTo(expected.reason());
            assertThat(actual.sqlState()).isEqualTo(expected.sqlState());
        }
        return actual;
    }

    static SinterException failureOnSpark(Function<Session, Dataset<?>> program) {
        try (Session remote = LocalSpark.session()) {
            SinterException error = catchThrowableOfType(SinterException.class, program.apply(remote)::collectAsList);
            assertThat(error).isNotNull();
            return error;
        }
    }

    static boolean inTask() {
        return TaskContext.get() != null;
    }
}
