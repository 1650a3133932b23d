package dev.sinter.connect.error;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sinter.SinterException;
import dev.sinter.connect.ServedSpark;
import dev.sinter.connect.proto.rpc.ErrorInfo;
import dev.sinter.connect.proto.rpc.Status;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.SparkThrowableHelper;
import org.apache.spark.sql.AnalysisException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Spark's JVM client rebuilds each exception from its class, condition and parameters, and fails if one is amiss. */
class ClientErrorsTest {
    private static final String REBUILT = """
            SELEC 1 # ParseException # PARSE_SYNTAX_ERROR # 'SELEC'
            SELECT 1 + # ParseException # PARSE_SYNTAX_ERROR # end of input
            SELECT CAST(1 AS intt) # ParseException # UNSUPPORTED_DATATYPE # "INTT"
            SELECT idd FROM range(1) # AnalysisException # UNRESOLVED_COLUMN.WITH_SUGGESTION # [`id`]
            SELECT x # AnalysisException # UNRESOLVED_COLUMN.WITHOUT_SUGGESTION # `x`
            SELECT * FROM range(1) JOIN range(2) USING (x) # AnalysisException # UNRESOLVED_USING_COLUMN_FOR_JOIN # left
            SELECT absent(1) # AnalysisException # UNRESOLVED_ROUTINE # `absent`
            SELECT id FROM range(1), range(2) # AnalysisException # AMBIGUOUS_REFERENCE # `id`
            SELECT named_struct('a', 1).b # AnalysisException # FIELD_NOT_FOUND # `b`
            CREATE TABLE twice (a int, a int) # AnalysisException # COLUMN_ALREADY_EXISTS # `a`
            SELECT * FROM absent # NoSuchTableException # TABLE_OR_VIEW_NOT_FOUND # `absent`
            USE absent # NoSuchDatabaseException # SCHEMA_NOT_FOUND # `absent`
            CREATE SCHEMA faults # NamespaceAlreadyExistsException # SCHEMA_ALREADY_EXISTS # `faults`
            DROP SCHEMA faults # AnalysisException # SCHEMA_NOT_EMPTY # `faults`
            CREATE TABLE faults.t (a int) # TableAlreadyExistsException # TABLE_OR_VIEW_ALREADY_EXISTS # `t`
            CREATE TEMP VIEW v AS SELECT 1 # TempTableAlreadyExistsException # TEMP_TABLE_OR_VIEW_ALREADY_EXISTS # `v`
            SELECT * FROM json.`no/such` # AnalysisException # PATH_NOT_FOUND # such
            SELECT id, count(*) FROM range(1) # AnalysisException # MISSING_GROUP_BY # GROUP BY
            SELECT id FROM range(1) GROUP BY -id # AnalysisException # MISSING_AGGREGATION # any_value(`id`)
            SELECT sum(max(1)) # AnalysisException # NESTED_AGGREGATE_FUNCTION # aggregate
            SELECT 1 UNION SELECT 1, 2 # AnalysisException # NUM_COLUMNS_MISMATCH # second
            SELECT 1 UNION SELECT array(1) # AnalysisException # INCOMPATIBLE_COLUMN_TYPE # "ARRAY<INT>"
            SELECT upper() # AnalysisException # WRONG_NUM_ARGS.WITHOUT_SUGGESTION # `upper`
            SELECT upper(array(1)) # AnalysisException # DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE # "STRING"
            SELECT if(true, 1, array(1)) # AnalysisException # DATATYPE_MISMATCH.DATA_DIFF_TYPES # `if`
            SELECT 1 = array(1) # AnalysisException # DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES # "INT"
            SELECT 1 WHERE 2 # AnalysisException # DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN # "2"
            SELECT CAST(array(1) AS int) # AnalysisException # DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION # "INT"
            SELECT 1 / 0 # SparkArithmeticException # DIVIDE_BY_ZERO # zero
            SELECT 2147483647 + 1 # SparkArithmeticException # ARITHMETIC_OVERFLOW # does not fit int
            SELECT CAST(300 AS tinyint) # SparkArithmeticException # CAST_OVERFLOW # "TINYINT"
            SELECT CAST(300 AS decimal(3, 1)) # SparkArithmeticException # NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION # (3, 1)
            SELECT CAST('x' AS int) # SparkNumberFormatException # CAST_INVALID_INPUT # 'x'
            SELECT CAST('x' AS date) # SparkDateTimeException # CAST_INVALID_INPUT # "DATE"
            SELECT CAST('x' AS boolean) # SparkRuntimeException # CAST_INVALID_INPUT # "BOOLEAN"
            SELECT to_date('x', 'yyyy') # SparkDateTimeException # CANNOT_PARSE_TIMESTAMP # 'yyyy'
            SELECT array(1)[7] # SparkArrayIndexOutOfBoundsException # INVALID_ARRAY_INDEX # 7
            SELECT element_at(array(1), 7) # SparkArrayIndexOutOfBoundsException # INVALID_ARRAY_INDEX_IN_ELEMENT_AT # 7
            SELECT element_at(array(1), 0) # SparkRuntimeException # INVALID_INDEX_OF_ZERO # 0
            SELECT map(7, 1, 7, 2) # SparkRuntimeException # DUPLICATED_MAP_KEY # 7
            SELECT map(NULL, 1) # SparkRuntimeException # NULL_MAP_KEY # null
            SELECT raise_error('$' || '{a} <b>') # SparkRuntimeException # USER_RAISED_EXCEPTION # ${a} <b>
            SELECT (SELECT id FROM range(2)) # SparkException # SCALAR_SUBQUERY_TOO_MANY_ROWS # more than one row
            """;

    private static final String AS_TEXT = """
            SELECT DATE 'x' # ParseException # [INVALID_TYPED_LITERAL] 'x' is not a valid date literal. SQLSTATE: 42604
            SELECT row_number() # AnalysisException # [WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE] The window function
            SELECT regexp_extract('a', 'a', 2) # SparkRuntimeException # [INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX] There
            SELECT date_format(now(), 'YYYY') # SparkUpgradeException # Y is based on weeks
            SELECT next_day(now(), 'x') # SparkIllegalArgumentException # [ILLEGAL_DAY_OF_WEEK] 'x'
            SELECT 1 % 0 # SparkArithmeticException # [REMAINDER_BY_ZERO] Division by zero
            SELECT * FROM json.`s3://bucket/a` # SparkUnsupportedOperationException # Not supported: paths
            COMMIT # SparkException # SQLSTATE: 25000
            """;

    @RegisterExtension
    final ServedSpark served = new ServedSpark();

    @Test
    void aCommonFailureKeepsItsCondition() {
        served.spark().sql("CREATE SCHEMA faults");
        try {
            served.spark().sql("CREATE TABLE faults.t (a int)");
            served.spark().sql("CREATE TEMP VIEW v AS SELECT 1");
            for (String line : REBUILT.lines().toList()) {
                String[] parts = line.split(" # ", -1);
                Exception failure = failureOf(parts[0]);
                assertThat(failure.getClass().getSimpleName())
                        .as("%s: %s", line, failure)
                        .isEqualTo(parts[1]);
                assertThat(failure.getMessage()).as(line).contains("[" + parts[2] + "]", parts[3]);
                assertThat(((SparkThrowable) failure).getCondition()).as(line).isEqualTo(parts[2]);
                assertThat(((SparkThrowable) failure).getSqlState())
                        .as(line)
                        .isEqualTo(SparkThrowableHelper.getSqlState(parts[2]));
            }
        } finally {
            served.spark().sql("DROP SCHEMA faults CASCADE");
        }
    }

    @Test
    void anyOtherFailureKeepsItsMessage() {
        for (String line : AS_TEXT.lines().toList()) {
            String[] parts = line.split(" # ", -1);
            Exception failure = failureOf(parts[0]);
            assertThat(failure.getClass().getSimpleName())
                    .as("%s: %s", line, failure)
                    .isEqualTo(parts[1]);
            assertThat(failure.getMessage()).as(line).contains(parts[2]);
        }
    }

    @Test
    void sintersSentenceIsTheCauseOfARebuiltException() {
        assertThat(failureOf("SELECT idd FROM range(1)").getCause())
                .hasMessageContaining(
                        "There is no column `idd`. Did you mean `id`? SQLSTATE: 42703\nat line 1, column 8");
    }

    @Test
    void pathsFailInAnalysis(@TempDir Path folder) {
        String path = folder.toString();
        assertThat(assertThrows(
                                AnalysisException.class,
                                () -> served.spark().read().parquet(path).schema())
                        .getCondition())
                .isEqualTo("UNABLE_TO_INFER_SCHEMA");
        assertThat(assertThrows(
                                AnalysisException.class,
                                () -> served.spark().range(1).write().parquet(path))
                        .getCondition())
                .isEqualTo("PATH_ALREADY_EXISTS");
    }

    @Test
    void aLongMessageArrivesWhole() {
        assertThat(failureOf("SELECT raise_error(repeat('é😀', 1000))")).hasMessageContaining("é😀".repeat(1000));
        assertThat(failureOf("SELECT raise_error(repeat('😀', 1000000) || 'end')")
                        .getMessage())
                .contains("😀 ... 😀", "😀end")
                .hasSizeLessThan(32_000);
    }

    @Test
    void dataCannotMakeAClientRunItsQueryAgain() {
        for (String text : List.of("INVALID_CURSOR.DISCONNECTED", "INVALID_HANDLE.OPERATION_NOT_FOUND")) {
            StatusRuntimeException status = new ClientErrors().status(new SinterException("P0001", text));
            assertThat(status.getMessage()).startsWith("INTERNAL").doesNotContain(text);
            assertThat(failureOf("SELECT raise_error('" + text + "')")).hasMessageContaining(text);
        }
    }

    @Test
    void onlyABugShowsJavaFrames() {
        assertThat(new ErrorReport(SinterException.from(new IllegalStateException("broken"))).summary())
                .contains("[INTERNAL_ERROR]", "broken", "\tat ");
        assertThat(new ErrorReport(new SinterException("58030", "Cannot read", new IOException())).summary())
                .isEqualTo("Cannot read. SQLSTATE: 58030");
    }

    @Test
    void detailsAreKeptUntilFetchedOrCrowdedOut() throws IOException {
        ClientErrors errors = new ClientErrors();
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            byte[] status = errors.status(new SinterException("P0001", "number " + i))
                    .getTrailers()
                    .get(Metadata.Key.of("grpc-status-details-bin", Metadata.BINARY_BYTE_MARSHALLER));
            ids.add(Status.parseFrom(status)
                    .getDetails(0)
                    .unpack(ErrorInfo.class)
                    .getMetadataOrThrow("errorId"));
        }
        assertThat(errors.fetch(ids.get(0)).hasRootErrorIdx()).isFalse();
        assertThat(errors.fetch(ids.get(999)).getErrors(0).getMessage()).contains("number 999");
        assertThat(errors.fetch(ids.get(999)).hasRootErrorIdx()).isFalse();
    }

    @Test
    void everyConditionInTheEngineIsSparks() throws IOException {
        Pattern naming = Pattern.compile("\\.named\\(([^;]*);");
        Pattern constant = Pattern.compile("\"((?!DELTA_)[A-Z]+_[A-Z0-9_.]*[A-Z])\"");
        Set<String> conditions = new TreeSet<>();
        for (String module : List.of("core", "files", "sql")) {
            try (Stream<Path> files = Files.walk(Path.of("../engine-" + module + "/src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    for (Matcher call = naming.matcher(Files.readString(file)); call.find(); ) {
                        constant.matcher(call.group(1)).results().forEach(found -> conditions.add(found.group(1)));
                    }
                }
            }
        }
        assertThat(conditions).hasSizeGreaterThan(100).allMatch(SparkThrowableHelper::isValidErrorClass);
    }

    private Exception failureOf(String sql) {
        return assertThrows(Exception.class, () -> served.spark().sql(sql).collectAsList(), sql);
    }
}
