package dev.sinter.connect.request;

import com.google.protobuf.ByteString;
import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.connect.arrow.ArrowWriter;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.CachedRemoteRelation;
import dev.sinter.connect.proto.CheckpointCommandResult;
import dev.sinter.connect.proto.Command;
import dev.sinter.connect.proto.CreateDataFrameViewCommand;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.proto.ExecutePlanResponse;
import dev.sinter.connect.proto.GetResourcesCommandResult;
import dev.sinter.connect.proto.LocalRelation;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.SQL;
import dev.sinter.connect.proto.SqlCommand;
import dev.sinter.connect.proto.StreamingQueryManagerCommand;
import dev.sinter.connect.proto.StreamingQueryManagerCommandResult;
import dev.sinter.connect.source.Reads;
import dev.sinter.connect.translate.PythonFunctions;
import dev.sinter.connect.translate.PythonTableFunctions;
import dev.sinter.connect.translate.SqlRelations;
import dev.sinter.connect.translate.Translation;
import dev.sinter.context.Cancellation;
import dev.sinter.result.RowCursor;
import dev.sinter.session.StartedStatement;
import dev.sinter.vector.ValueLimits;
import java.util.List;

/** Runs a query or a command to its end, on the operation's thread. */
public final class Executions {
    /** A command's rows travel in one message, to the client and back again. Only EXECUTE IMMEDIATE has many. */
    private static final int MAX_COMMAND_BYTES = Math.min(64 << 20, ValueLimits.VALUE_BYTES);

    /** With this, the adapter for Python has a query kept, unrun, with the views that its names mean now. */
    private static final String KEEP_HINT = "sinter_keep";

    private final ClientSession client;
    private final Translation translation;
    private final Responses responses;

    private Executions(ClientSession client, Cancellation cancellation, Responses responses) {
        this.client = client;
        this.responses = responses;
        translation = new Translation(client, cancellation);
    }

    /** The request's plan is not compressed. */
    public static void run(
            ClientSession client, ExecutePlanRequest request, Cancellation cancellation, Responses responses) {
        Executions execution = new Executions(client, cancellation, responses);
        if (request.getPlan().hasCommand()) {
            execution.perform(request.getPlan().getCommand());
        } else {
            execution.query(request);
        }
        List<ExecutePlanResponse.ObservedMetrics> observed = execution.translation.observedMetrics();
        if (!observed.isEmpty()) {
            responses.send(ExecutePlanResponse.newBuilder().addAllObservedMetrics(observed));
        }
    }

    /** SQL text that is the whole query starts as it does through JDBC: from a kept analysis, or with one pass over its files. */
    private void query(ExecutePlanRequest request) {
        Relation root = request.getPlan().getRoot();
        Cancellation cancellation = translation.cancellation();
        // Only a translation finds the rows of a persisted DataFrame.
        SqlRelations text =
                root.hasSql() && !client.recentRelations().hasPinned() ? SqlRelations.of(translation, root) : null;
        if (text == null || !text.isQuery()) {
            ResultStream.send(client, translation.relation(root), request, cancellation, responses);
            return;
        }
        Cancellation query = new Cancellation();
        query.belongTo(cancellation);
        StartedStatement started = text.start(query);
        try (RowCursor cursor = RowCursor.open(client.state(), started, query)) {
            ResultStream.send(
                    client,
                    Internals.result(client.session(), started.outcome()).schema(),
                    cursor,
                    request,
                    responses);
        }
    }

    private void perform(Command command) {
        switch (command.getCommandTypeCase()) {
            case SQL_COMMAND -> sql(relationOf(command.getSqlCommand()));
            case CREATE_DATAFRAME_VIEW -> createView(command.getCreateDataframeView());
            case WRITE_OPERATION -> Writes.save(translation, command.getWriteOperation());
            case WRITE_OPERATION_V2 -> Writes.toTable(translation, command.getWriteOperationV2());
            case MERGE_INTO_TABLE_COMMAND -> Merges.run(translation, command.getMergeIntoTableCommand());
            case CHECKPOINT_COMMAND -> checkpoint(command.getCheckpointCommand().getRelation());
            case REMOVE_CACHED_REMOTE_RELATION_COMMAND -> {
                client.kept()
                        .removeCheckpoint(command.getRemoveCachedRemoteRelationCommand()
                                .getRelation()
                                .getRelationId());
                client.recentRelations().forgetSteps();
            }
            case REGISTER_FUNCTION -> PythonFunctions.register(client, command.getRegisterFunction());
            case REGISTER_TABLE_FUNCTION -> PythonTableFunctions.register(client, command.getRegisterTableFunction());
            case GET_RESOURCES_COMMAND ->
                responses.send(ExecutePlanResponse.newBuilder()
                        .setGetResourcesCommandResult(GetResourcesCommandResult.getDefaultInstance()));
            case STREAMING_QUERY_MANAGER_COMMAND -> listStreams(command.getStreamingQueryManagerCommand());
            default -> throw SinterException.unsupported(nameOf(command));
        }
    }

    private static String nameOf(Command command) {
        return switch (command.getCommandTypeCase()) {
            case REGISTER_DATA_SOURCE -> "Python data sources";
            case WRITE_STREAM_OPERATION_START, STREAMING_QUERY_COMMAND, STREAMING_QUERY_LISTENER_BUS_COMMAND ->
                "streaming";
            case CREATE_RESOURCE_PROFILE_COMMAND -> "resource profiles";
            case ML_COMMAND -> "machine learning (MLlib)";
            case PIPELINE_COMMAND -> "declarative pipelines";
            case EXECUTE_EXTERNAL_COMMAND -> "executeCommand, which runs a command in another system";
            case EXTENSION -> Reads.extensionName(command.getExtension());
            default -> "a command that this server does not know";
        };
    }

    /** A query is checked and handed back, to be sent again for its rows. A command's rows come back in its place. */
    private void sql(Relation relation) {
        Relation result = relation.getHint().getName().equals(KEEP_HINT)
                ? kept(relation.getHint().getInput())
                : checkedOrRun(relation);
        responses.send(ExecutePlanResponse.newBuilder()
                .setSqlCommandResult(
                        ExecutePlanResponse.SqlCommandResult.newBuilder().setRelation(result)));
    }

    private Relation checkedOrRun(Relation relation) {
        SqlRelations statement = SqlRelations.of(translation, relation);
        if (!statement.isQuery()) {
            return localRelation(statement.run());
        }
        statement.check();
        return relation;
    }

    private Relation kept(Relation relation) {
        String id = translation.keep(relation);
        return Relation.newBuilder()
                .setCachedRemoteRelation(CachedRemoteRelation.newBuilder().setRelationId(id))
                .build();
    }

    private Relation localRelation(DataFrame rows) {
        LocalRelation.Builder local = LocalRelation.newBuilder();
        if (rows.columns().length == 0) {
            return Relation.newBuilder()
                    .setLocalRelation(local.setSchema("struct<>"))
                    .build();
        }
        ArrowWriter writer = ArrowWriter.of(rows.schema(), client.state());
        Cancellation query = new Cancellation();
        query.belongTo(translation.cancellation());
        try (RowCursor cursor = Internals.open(rows, query)) {
            while (cursor.nextBatch()) {
                writer.append(cursor.batch(), 0, cursor.batch().size);
                if (writer.bytes() > MAX_COMMAND_BYTES) {
                    throw new SinterException(
                            "54000",
                            "A command's result may have at most " + MAX_COMMAND_BYTES
                                    + " bytes. Run its query with spark.sql instead");
                }
            }
        }
        return Relation.newBuilder()
                .setLocalRelation(local.setData(ByteString.copyFrom(writer.takeStream())))
                .build();
    }

    @SuppressWarnings("deprecation") // Clients before 4.0 send the text in the command itself.
    private static Relation relationOf(SqlCommand command) {
        if (command.hasInput()) {
            return command.getInput();
        }
        return Relation.newBuilder()
                .setSql(SQL.newBuilder()
                        .setQuery(command.getSql())
                        .putAllArgs(command.getArgsMap())
                        .addAllPosArgs(command.getPosArgsList())
                        .putAllNamedArguments(command.getNamedArgumentsMap())
                        .addAllPosArguments(command.getPosArgumentsList()))
                .build();
    }

    /** Fixtures stop whatever streams are active, and there are none. */
    private void listStreams(StreamingQueryManagerCommand command) {
        if (!command.hasActive()) {
            throw SinterException.unsupported("streaming");
        }
        responses.send(ExecutePlanResponse.newBuilder()
                .setStreamingQueryManagerCommandResult(StreamingQueryManagerCommandResult.newBuilder()
                        .setActive(StreamingQueryManagerCommandResult.ActiveResult.getDefaultInstance())));
    }

    private void createView(CreateDataFrameViewCommand view) {
        DataFrame rows = translation.relation(view.getInput());
        if (view.getIsGlobal() && view.getReplace()) {
            rows.createOrReplaceGlobalTempView(view.getName());
        } else if (view.getIsGlobal()) {
            rows.createGlobalTempView(view.getName());
        } else if (view.getReplace()) {
            rows.createOrReplaceTempView(view.getName());
        } else {
            rows.createTempView(view.getName());
        }
    }

    private void checkpoint(Relation relation) {
        String id = translation.checkpoint(relation);
        responses.send(ExecutePlanResponse.newBuilder()
                .setCheckpointCommandResult(CheckpointCommandResult.newBuilder()
                        .setRelation(CachedRemoteRelation.newBuilder().setRelationId(id))));
    }
}
