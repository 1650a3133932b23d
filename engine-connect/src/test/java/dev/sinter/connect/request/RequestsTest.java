package dev.sinter.connect.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import dev.sinter.Session;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.AnalyzePlanRequest;
import dev.sinter.connect.proto.ConfigRequest;
import dev.sinter.connect.proto.ConfigResponse;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.proto.ExecutePlanResponse;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.python.PythonProcesses;
import dev.sinter.context.Cancellation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Messages that today's clients do not send, and servers that are restricted. */
class RequestsTest {
    @AutoClose
    private final PythonProcesses processes = new PythonProcesses(null);

    private Session parent = Session.create();
    private ClientSession client = new ClientSession(parent, processes);

    @AfterEach
    void close() {
        client.close();
        parent.close();
    }

    private void serve(Session.Builder restricted) {
        close();
        parent = restricted.build();
        client = new ClientSession(parent, processes);
    }

    private static <B extends Message.Builder> B parsed(String text, B message) {
        try {
            TextFormat.merge(text, message);
            return message;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<ExecutePlanResponse> execute(String plan) {
        List<ExecutePlanResponse> responses = new ArrayList<>();
        ExecutePlanRequest request =
                parsed("plan {" + plan + "}", ExecutePlanRequest.newBuilder()).build();
        Executions.run(client, request, new Cancellation(), response -> responses.add(response.build()));
        return responses;
    }

    private Relation sql(String fields) {
        return execute("command { sql_command {" + fields + "}}")
                .get(0)
                .getSqlCommandResult()
                .getRelation();
    }

    private long count(Relation rows) {
        return execute("root {" + TextFormat.printer().printToString(rows) + "}").stream()
                .mapToLong(response -> response.getArrowBatch().getRowCount())
                .sum();
    }

    private ConfigResponse.Builder configure(String operation) {
        return Configuration.answer(
                client, parsed(operation, ConfigRequest.Operation.newBuilder()).build());
    }

    private ConfigResponse.Builder build(String key, String value) {
        return configure("set { silent: true pairs { key: '" + key + "' value: '" + value + "' }}");
    }

    @Test
    void takesTheParametersOfOldClients() {
        assertThat(count(sql("sql: 'FROM range(:n)' args { key: 'n' value { integer: 3 }}")))
                .isEqualTo(3);
        assertThat(count(sql("sql: 'FROM range(9) WHERE id < ?' pos_args { long: 4 }")))
                .isEqualTo(4);
        assertThat(count(sql("sql: 'FROM range(9) WHERE id < ?' pos_arguments { literal { long: 5 }}")))
                .isEqualTo(5);
    }

    @Test
    void aRelationNeverRunsACommand() {
        sql("sql: 'CREATE TABLE t (a INT)'");
        Relation result = sql("sql: 'INSERT INTO t VALUES (1)'");
        assertThat(count(result)).isZero();

        String insert = "root { sql { query: 'INSERT INTO t VALUES (2)' }}";
        AnalyzePlanRequest schema = parsed("schema { plan {" + insert + "}}", AnalyzePlanRequest.newBuilder())
                .build();
        assertThatThrownBy(() -> execute(insert)).hasMessageContaining("send it as a command");
        assertThatThrownBy(() -> Analyses.answer(client, schema, new Cancellation()))
                .hasMessageContaining("send it as a command");
        assertThat(parent.table("t").count()).isOne();
    }

    @Test
    void aQueryIsCheckedAtOnceAndFollowsItsTable() {
        assertThatThrownBy(() -> sql("sql: 'SELECT a FROM t'")).hasMessageContaining("42P01");
        sql("sql: 'CREATE TABLE t AS SELECT 1 AS a'");
        Relation query = sql("sql: 'SELECT a FROM t'");
        assertThat(count(query)).isOne();
        sql("sql: 'CREATE OR REPLACE TABLE t AS SELECT id AS a FROM range(3)'");
        assertThat(count(query)).isEqualTo(3);
    }

    @Test
    void aRemovedCheckpointIsGone() {
        String id = execute("command { checkpoint_command { relation { sql { query: 'SELECT 1' }}}}")
                .get(0)
                .getCheckpointCommandResult()
                .getRelation()
                .getRelationId();
        String read = "root { cached_remote_relation { relation_id: '" + id + "' }}";
        assertThat(execute(read)).anyMatch(response -> response.getArrowBatch().getRowCount() == 1);
        execute("command { remove_cached_remote_relation_command { relation { relation_id: '" + id + "' }}}");
        assertThatThrownBy(() -> execute(read)).hasMessageContaining("no checkpoint");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            command { write_stream_operation_start {} }                           | streaming
            root { read { is_streaming: true data_source { format: 'rate' }}}     | streaming
            command { ml_command {} }                                             | MLlib
            command { pipeline_command {} }                                       | pipelines
            command { register_data_source {} }                                   | data sources
            command { extension { type_url: 'x/delta.connect.DeltaCommand' }}     | spark.sql with MERGE
            """)
    void refusesByName(String plan, String name) {
        assertThatThrownBy(() -> execute(plan)).hasMessageContaining("0A000").hasMessageContaining(name);
    }

    @Test
    void fileAccessHoldsForEveryWayToFiles(@TempDir Path root) throws IOException {
        Path outside = Files.writeString(root.resolve("outside.csv"), "1");
        serve(Session.builder().restrictFilesTo(Files.createDirectory(root.resolve("inside"))));
        String path = "'" + outside.toUri() + "'";
        String rows = "input { sql { query: 'SELECT 1 AS a' }}";
        String jdbc = "options { key: 'url' value: 'jdbc:sinter:' } options { key: 'dbtable' value: 't' }";
        for (String plan : List.of(
                "root { read { data_source { format: 'csv' paths: " + path + "}}}",
                "root { catalog { create_table { table_name: 't' source: 'csv' path: " + path + "}}}",
                "command { write_operation { " + rows + " mode: SAVE_MODE_OVERWRITE path: " + path + "}}",
                "root { read { data_source { format: 'JDBC' " + jdbc + "}}}",
                "command { write_operation { " + rows + " source: 'jdbc' " + jdbc + "}}")) {
            assertThatThrownBy(() -> execute(plan), plan).hasMessageContaining("42501");
        }
        assertThatThrownBy(() -> build("file_access", "all")).hasMessageContaining("42501");
    }

    @Test
    void aLockedServerLetsAClientStartUnlessAnswersWouldChange() {
        serve(Session.builder().config("time_zone", "UTC").lockSettings());
        assertThat(build("spark.app.name", "job").getWarningsList()).hasSize(1);
        assertThat(build("spark.sql.shuffle.partitions", "2").getWarningsList()).hasSize(1);
        assertThat(build("spark.sql.session.timeZone", "UTC").getWarningsList()).isEmpty();
        assertThatThrownBy(() -> build("spark.sql.session.timeZone", "Asia/Tokyo"))
                .hasMessageContaining("42501");
        assertThatThrownBy(() -> build("spark.sql.sources.partitionOverwriteMode", "dynamic"))
                .hasMessageContaining("42501");
        assertThatThrownBy(() -> configure("set { pairs { key: 'threads' value: '999' }}"))
                .hasMessageContaining("42501");
        assertThat(configure("get_with_default { pairs { key: 'spark.sql.session.timeZone' }}")
                        .getPairs(0)
                        .getValue())
                .isEqualTo("UTC");
    }
}
