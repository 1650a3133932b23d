package dev.sinter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.context.Cancellation;
import dev.sinter.session.SessionState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jline.reader.Candidate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CompletionTest {
    private final SessionState session = new SessionState(Map.of());

    @BeforeEach
    void createTables() {
        for (String sql : List.of(
                "CREATE TABLE customers (cust_id INT, address STRUCT<city: STRING>, `null` INT, `a``b` INT, `z\033` INT)",
                "CREATE TABLE orders (cust_ref INT, `order` INT)")) {
            session.parseAndRun(sql, new Cancellation());
        }
    }

    @AfterEach
    void close() {
        session.close();
    }

    /** What Tab could write where the bar stands. */
    private List<String> at(String line) {
        TypedWord word = TypedWord.at(line.replace("|", ""), line.indexOf('|'));
        List<String> written = new ArrayList<>();
        for (Candidate candidate : new Completion(session, word).candidates()) {
            written.add(word.escape(candidate.value(), true).toString());
        }
        return written;
    }

    @Test
    void offersOnlyTablesWhereOneMustStand() {
        assertThat(at("SELECT * FROM cu|")).containsExactly("customers");
        assertThat(at("SELECT * FROM orders, |")).containsExactly("customers", "orders");
        assertThat(at("describe default.o|")).containsExactly("orders");
    }

    @Test
    void offersTheColumnsOfTheStatementsTables() {
        assertThat(at("SELECT cust_| FROM orders; TABLE customers")).containsExactly("cust_ref");
        assertThat(at("TABLE orders; SELECT cust_|")).containsExactly("cust_id", "cust_ref");
        assertThat(at("SELECT c.cu| FROM orders o JOIN customers AS c")).containsExactly("cust_id");
        assertThat(at("SELECT address.|")).containsExactly("city");
    }

    @Test
    void offersSchemasAndWhatTheyHold() {
        for (String sql : List.of(
                "CREATE SCHEMA archive",
                "CREATE TABLE archive.orders (old_id INT)",
                "CREATE GLOBAL TEMP VIEW everyone AS SELECT 1")) {
            session.run(sql, new Cancellation());
        }
        assertThat(at("USE ar|")).containsExactly("archive");
        assertThat(at("SHOW TABLES IN |")).containsExactly("archive", "default", "global_temp");
        assertThat(at("SELECT * FROM |")).containsExactly("archive", "customers", "global_temp", "orders");
        assertThat(at("SELECT * FROM spark_catalog.|")).containsExactly("archive", "default");
        assertThat(at("SELECT * FROM spark_catalog.archive.|")).containsExactly("orders");
        assertThat(at("SELECT * FROM global_temp.|")).containsExactly("everyone");
        assertThat(at("SELECT orders.| FROM archive.orders")).containsExactly("old_id");
        assertThat(at("SELECT o.| FROM archive.orders o")).containsExactly("old_id");
        assertThat(at("SELECT archive.orders.|")).containsExactly("old_id");
        session.run("USE archive", new Cancellation());
        assertThat(at("SELECT * FROM |")).containsExactly("default", "global_temp", "orders");
    }

    @Test
    void offersFunctionsAndKeywords() {
        assertThat(at("SELECT regexp_ex|")).containsExactly("regexp_extract", "regexp_extract_all");
        assertThat(at("SEL|")).containsExactly("SELECT");
        assertThat(at("select * fr|")).containsExactly("from");
        assertThat(at("select * from orders ord|")).containsExactly("order");
    }

    @Test
    void quotesOnlyTheNamesThatNeedIt() {
        assertThat(at("SELECT customers.|")).containsExactly("`a``b`", "address", "cust_id", "`null`");
        assertThat(at("SELECT orders.o|")).containsExactly("order");
        assertThat(at("SELECT `add|")).containsExactly("`address`");
    }

    @Test
    void offersNothingInStringsAndComments() {
        for (String line : List.of("SELECT 'cu|", "SELECT -- cu|", "SELECT /* cu| */", "SELECT 1 -- |")) {
            assertThat(at(line)).as(line).isEmpty();
        }
    }
}
