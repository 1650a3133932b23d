package dev.sinter.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.command.Command;
import dev.sinter.command.Query;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.plan.LogicalPlan;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlParserTest {
    private static Command parse(String sql) {
        return SqlParser.statement(sql, ZoneOffset.UTC);
    }

    private static LogicalPlan query(String sql) {
        return ((Query) parse(sql)).plan();
    }

    private static SinterException failure(String sql) {
        return assertThrows(SinterException.class, () -> parse(sql));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '$', textBlock = """
            a + b * c - d              # (a + (b * c)) - d
            a / b div c % d            # ((a / b) div c) % d
            a || b + c                 # (a || b) + c
            a | b ^ c & d << e + f     # a | (b ^ (c & (d << (e + f))))
            a >> b > c >>> d           # (a >> b) > (c >>> d)
            a < b = c                  # (a < b) = c
            -a[0]::int * b             # (-(CAST((a[0]) AS int))) * b
            NOT a = b AND c OR d       # ((NOT (a = b)) AND c) OR d
            a = b IS NULL              # (a = b) IS NULL
            a BETWEEN b AND c AND d    # (a BETWEEN b AND c) AND d
            a !< b OR ! c != d         # a >= b OR NOT c <> d
            a ! IN (b) OR a IS ! NULL  # a NOT IN (b) OR a IS NOT NULL
            extract('day', a)          # EXTRACT(day FROM a)
            interval 1 day + interval  # (INTERVAL 1 DAY) + `interval`
            """)
    void operatorsBindAsInSpark(String written, String parenthesized) {
        assertThat(SqlParser.expression(written)).isEqualTo(SqlParser.expression(parenthesized));
    }

    @Test
    void everyKeywordIsANameAfterAsAndMostAreColumns() {
        List<String> reserved = new ArrayList<>();
        for (int type = 1; Keywords.isKeyword(type); type++) {
            String keyword = SinterParser.VOCABULARY.getSymbolicName(type).toLowerCase(Locale.ROOT);
            assertThat(((Alias) SqlParser.expression("t." + keyword + " AS " + keyword)).name())
                    .isEqualTo(keyword);
            try {
                LogicalPlan plan = query("SELECT " + keyword + ", 1 FROM t WHERE " + keyword + " = 1");
                if (!(((Select) plan).items().get(0) instanceof UnresolvedAttribute)) {
                    reserved.add(keyword);
                }
            } catch (SinterException e) {
                reserved.add(keyword);
            }
        }
        assertThat(String.join(" ", reserved))
                .isEqualTo("as case distinct false from lateral not null select true when where with");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '$', textBlock = """
            SELEC 1                          # 1  # at 'SELEC': expected a query or a command
            SELECT a, FROM t                 # 11 # at 'FROM': expected an expression
            SELECT a FROM                    # 14 # at the end of the statement: expected a name
            SELECT (1 + 2                    # 14 # or ')'
            SELECT a b c                     # 12 # expected ',', FROM, WHERE
            SELECT * FROM t ORDER a          # 23 # expected BY
            SELECT CAST(a int)               # 15 # expected an operator or AS
            SELECT CAST(a AS 1)              # 18 # expected a type
            SELECT a BETWEEN 1 OR 2          # 20 # expected an operator or AND
            SELECT CASE WHEN a THEN b        # 26 # WHEN, ELSE or END
            SELECT a > > b                   # 10 # expected an expression
            SELECT EXISTS (SELECT a, b c d)  # 30 # at 'd'
            SELECT 1; SELECT 2               # 11 # expected the end of the statement
            SELECT '😀' @                    # 12 # at '@'
            SELECT 'open                     # 8  # quote is never closed
            SELECT `open                     # 8  # quote is never closed
            SELECT 1 /* a /* b */            # 10 # comment is never closed
            CREATE TABLE t (a int, b)        # 24 # needs a type
            CREATE TABLE t (a int,)          # 23 # expected a name
            DROP t                           # 6  # TABLE
            SET a b                          # 1  # SET key = value
            """)
    void syntaxErrorsSayWhereAndWhatWasExpected(String sql, int column, String message) {
        SinterException error = failure(sql);
        assertThat(error.sqlState()).isEqualTo("42601");
        assertThat(error.reason()).contains(message);
        assertThat(error.origin().column()).isEqualTo(column);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '$', textBlock = """
            SHOW LOCKS x                                  # SHOW
            desc extended t as json                         # DESC
            ALTER TABLE t REPLACE COLUMNS (b int)           # ALTER
            CREATE TEMPORARY FUNCTION f AS 'x'              # CREATE FUNCTION
            CREATE TABLE t (a int GENERATED ALWAYS AS (1))  # GENERATED
            SELECT a COLLATE utf8_lcase                     # collations
            CREATE VIEW v WITH SCHEMA BINDING AS SELECT 1   # WITH SCHEMA
            SELECT TRANSFORM(a) USING 'cat' FROM t          # TRANSFORM
            SELECT * FROM a x ASOF JOIN b                   # ASOF
            EXPLAIN SHOW LOCKS x                          # SHOW
            """)
    void sparksOtherSyntaxIsRefusedByName(String sql, String feature) {
        SinterException error = failure(sql);
        assertThat(error.sqlState()).isEqualTo("0A000");
        assertThat(error.reason()).contains(feature);
    }

    @Test
    void longChainsAreFlat() {
        assertThat(SqlParser.expression("a" + " AND a".repeat(9999)).children()).hasSize(10_000);
        assertThat(SqlParser.expression("a" + " OR a = 1".repeat(9999)).children())
                .hasSize(10_000);
        assertThat(query("SELECT 1" + " UNION ALL SELECT 1".repeat(9999)).children())
                .hasSize(10_000);
    }

    @Test
    void deepNestingIsALimit() {
        assertThat(SqlParser.expression("(".repeat(200) + "1" + ")".repeat(200)))
                .isEqualTo(Literal.of(1));
        for (String sql : List.of(
                "SELECT " + "(".repeat(50_000) + "1" + ")".repeat(50_000),
                "SELECT " + "CASE WHEN a THEN ".repeat(50_000) + "1" + " END".repeat(50_000),
                "SELECT " + "a[".repeat(50_000) + "1" + "]".repeat(50_000),
                "SELECT a::" + "array<".repeat(50_000) + "int" + ">".repeat(50_000),
                "EXPLAIN ".repeat(50_000) + "SELECT 1")) {
            assertThat(failure(sql).sqlState()).isEqualTo("54001");
        }
    }

    @Test
    void damagedStatementsFailOnlyWithTheirOwnErrors() {
        List<String> words = List.of(("WITH c ( a ) AS ( VALUES ( 1 , 'x' ) ) SELECT DISTINCT t . * , - 1.5 :: int x ,"
                        + " sum ( a ) FILTER ( WHERE a IS NOT NULL ) OVER ( ORDER BY a ROWS 1 PRECEDING ) , TRIM ( BOTH"
                        + " 'x' FROM a ) FROM c LEFT JOIN range ( 3 ) t USING ( a ) WHERE ( a , b ) IN ( TABLE c ) AND"
                        + " a NOT LIKE ANY ( 'x' ) GROUP BY ROLLUP ( a ) ORDER BY INTERVAL '1' DAY TO HOUR LIMIT 1")
                .split(" "));
        Random random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            List<String> damaged = new ArrayList<>(words);
            String removed = damaged.remove(random.nextInt(damaged.size()));
            if (random.nextBoolean()) {
                damaged.add(random.nextInt(damaged.size()), removed);
            }
            try {
                parse(String.join(" ", damaged));
            } catch (SinterException e) {
                assertThat(e.sqlState()).matches("(42|22|0A).*");
                assertThat(e.origin()).as("%s", e).isNotNull();
            }
        }
    }

    @Test
    void escapesAreSparks() {
        assertThat(SqlParser.expression("'\\0\\b\\n\\r\\t\\Z\\\\ \\U0001F600 \\u12 \\177\\200 \\_'"))
                .isEqualTo(Literal.of("\0\b\n\r\t\032\\ 😀 u12 \177200 \\_"));
    }

    @Test
    void typesAndNamesParseAlone() {
        assertThat(SqlParser.type("ARRAY<array<Dec(7, 2)>>").sql()).isEqualTo("array<array<decimal(7,2)>>");
        assertThat(SqlParser.type("interval hour to second").sql()).isEqualTo("interval hour to second");
        assertThatThrownBy(() -> SqlParser.type("interval second to hour")).hasMessageContaining("42601");
        assertThat(SqlParser.tableName("größe.`a.``b`.select.1st_")).containsExactly("größe", "a.`b", "select", "1st_");
    }

    @Test
    void aScriptSplitsOnlyAtBareSemicolons() {
        assertThat(SqlParser.splitScript("-- a;b\nSELECT '😀;', `;` /* ; /* ; */ ; */, r'\\';; SET a=b ; /* end */"))
                .containsExactly("SELECT '😀;', `;` /* ; /* ; */ ; */, r'\\'", "SET a=b");
        assertThat(SqlParser.splitScript("SELECT 1; SELECT 'a; b")).containsExactly("SELECT 1", "SELECT 'a; b");
        assertThat(SqlParser.splitScript("SELECT 1; /* a; b")).containsExactly("SELECT 1", "/* a; b");
    }
}
