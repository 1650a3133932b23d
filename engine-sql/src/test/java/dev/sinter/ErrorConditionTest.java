package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sinter.context.Cancellation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A failure carries Spark's name for its kind. */
class ErrorConditionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            SELEC 1                                           # PARSE_SYNTAX_ERROR
            /* nothing */                                     # PARSE_EMPTY_STATEMENT
            SELECT DATE '2020-13-01'                          # INVALID_TYPED_LITERAL
            SELECT CAST(1 AS intt)                            # UNSUPPORTED_DATATYPE
            SELECT row_number() FROM range(2)                 # WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE
            SELECT x FROM range(2)                            # UNRESOLVED_COLUMN.WITH_SUGGESTION
            SELECT x                                          # UNRESOLVED_COLUMN.WITHOUT_SUGGESTION
            SELECT id FROM range(1), range(2)                 # AMBIGUOUS_REFERENCE
            SELECT named_struct('a', 1).b                     # FIELD_NOT_FOUND
            SELECT * FROM absent                              # TABLE_OR_VIEW_NOT_FOUND
            SELECT * FROM parquet.`no/such/folder`            # PATH_NOT_FOUND
            USE absent                                        # SCHEMA_NOT_FOUND
            CREATE SCHEMA default                             # SCHEMA_ALREADY_EXISTS
            CREATE TABLE t (a int, A int)                     # COLUMN_ALREADY_EXISTS
            SELECT absent(1)                                  # UNRESOLVED_ROUTINE
            SELECT upper('a', 'b')                            # WRONG_NUM_ARGS.WITHOUT_SUGGESTION
            SELECT upper(array(1))                            # DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE
            SELECT current_date + 1.5                         # DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE
            SELECT if(true, 1, array(1))                      # DATATYPE_MISMATCH.DATA_DIFF_TYPES
            SELECT 1 = array(1)                               # DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES
            SELECT true + true                                # DATATYPE_MISMATCH.BINARY_OP_WRONG_TYPE
            SELECT 1 WHERE 1                                  # DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN
            SELECT count(DISTINCT 1) OVER ()                  # DISTINCT_WINDOW_FUNCTION_UNSUPPORTED
            SELECT id, count(*) FROM range(2)                 # MISSING_GROUP_BY
            SELECT id FROM range(2) GROUP BY id % 2           # MISSING_AGGREGATION
            SELECT 1 UNION SELECT 1, 2                        # NUM_COLUMNS_MISMATCH
            SELECT 1 UNION SELECT array(1)                    # INCOMPATIBLE_COLUMN_TYPE
            """)
    void aFaultyQueryHasItsCondition(String sql, String condition) {
        try (Session session = Session.create()) {
            assertThat(failureOf(session, sql).condition()).isEqualTo(condition);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            1 / id                                  # DIVIDE_BY_ZERO
            1 % id                                  # REMAINDER_BY_ZERO
            9223372036854775807 + id                # ARITHMETIC_OVERFLOW
            sum(9223372036854775807 - id)           # ARITHMETIC_OVERFLOW
            CAST(id + 300 AS tinyint)               # CAST_OVERFLOW
            CAST(id + 300 AS decimal(2))            # NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION
            CAST('x' || id AS int)                  # CAST_INVALID_INPUT
            to_date('x' || id, 'yyyy')              # CANNOT_PARSE_TIMESTAMP
            array(1)[id]                            # INVALID_ARRAY_INDEX
            element_at(array(1), int(id) + 2)       # INVALID_ARRAY_INDEX_IN_ELEMENT_AT
            map(id, 1, id, 2)                       # DUPLICATED_MAP_KEY
            assert_true(id > 5)                     # USER_RAISED_EXCEPTION
            """)
    void faultyDataHasItsConditionInEveryMode(String expression, String condition) {
        for (String codegen : List.of("strict", "off")) {
            try (Session session = Session.builder().config("codegen", codegen).create()) {
                assertThat(failureOf(session, "SELECT " + expression + " FROM range(3)")
                                .condition())
                        .isEqualTo(condition);
            }
        }
    }

    @Test
    void theMessageAndTheSqlStateDoNotChange() {
        try (Session session = Session.create()) {
            SinterException failure = failureOf(session, "SELECT idd FROM range(1)");
            assertThat(failure.getMessage())
                    .startsWith("There is no column `idd`. Did you mean `id`? (SQLSTATE 42703)");
            assertThat(failure.parameters()).isEqualTo(Map.of("objectName", "`idd`", "proposal", "`id`"));
            assertThat(failureOf(session, "SET threads = 'many'").sqlState()).isEqualTo("22023");
        }
    }

    @Test
    void aConditionOutlastsRewording() {
        try (Session session = Session.create()) {
            assertThat(failureOf(session, "SELECT from_json('{}', 'a intt')").condition())
                    .isEqualTo("UNSUPPORTED_DATATYPE");
        }
        Cancellation owner = new Cancellation();
        Cancellation query = new Cancellation();
        query.belongTo(owner);
        owner.fail(new SinterException("22003", "Too large").named("CAST_OVERFLOW", "value", "300"));
        SinterException inherited = assertThrows(SinterException.class, query::check);
        assertThat(inherited.condition()).isEqualTo("CAST_OVERFLOW");
        assertThat(inherited.parameters()).isEqualTo(Map.of("value", "300"));
    }

    @Test
    void aDamagedFileIsNotAMissingPath(@TempDir Path folder) throws Exception {
        try (Session session = Session.create()) {
            String read = "SELECT * FROM parquet.`" + folder + "`";
            assertThat(failureOf(session, read).condition()).isEqualTo("UNABLE_TO_INFER_SCHEMA");
            Files.writeString(folder.resolve("part.parquet"), "These are not the bytes of Parquet");
            assertThat(failureOf(session, read).condition()).startsWith("FAILED_READ_FILE");
        }
    }

    private static SinterException failureOf(Session session, String sql) {
        return assertThrows(SinterException.class, () -> session.sql(sql).collect());
    }
}
