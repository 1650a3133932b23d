package dev.sinter.connect.request;

import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.SessionCatalog;
import dev.sinter.SinterException;
import dev.sinter.command.ExplainMode;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.client.KeptFrames;
import dev.sinter.connect.proto.AnalyzePlanRequest;
import dev.sinter.connect.proto.AnalyzePlanResponse;
import dev.sinter.connect.proto.Plan;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.StorageLevel;
import dev.sinter.connect.translate.Translation;
import dev.sinter.connect.types.ProtoTypes;
import dev.sinter.context.Cancellation;
import dev.sinter.types.StructType;
import java.util.List;

/** Answers questions about plans. */
public final class Analyses {
    private final ClientSession client;
    private final Cancellation cancellation;

    private Analyses(ClientSession client, Cancellation cancellation) {
        this.client = client;
        this.cancellation = cancellation;
    }

    /** The request's plans are not compressed. The service adds the ids. */
    public static AnalyzePlanResponse.Builder answer(
            ClientSession client, AnalyzePlanRequest request, Cancellation cancellation) {
        AnalyzePlanResponse.Builder response = AnalyzePlanResponse.newBuilder();
        new Analyses(client, cancellation).fill(response, request);
        return response;
    }

    private void fill(AnalyzePlanResponse.Builder response, AnalyzePlanRequest request) {
        switch (request.getAnalyzeCase()) {
            case SCHEMA ->
                response.getSchemaBuilder()
                        .setSchema(ProtoTypes.write(schema(request.getSchema().getPlan())));
            case EXPLAIN -> response.getExplainBuilder().setExplainString(explain(request.getExplain()));
            case TREE_STRING -> response.getTreeStringBuilder().setTreeString(tree(request.getTreeString()));
            case IS_LOCAL ->
                response.getIsLocalBuilder()
                        .setIsLocal(isLocal(request.getIsLocal().getPlan()));
            case IS_STREAMING ->
                response.getIsStreamingBuilder()
                        .setIsStreaming(rows(request.getIsStreaming().getPlan()).isStreaming());
            case INPUT_FILES ->
                response.getInputFilesBuilder()
                        .addAllFiles(
                                List.of(rows(request.getInputFiles().getPlan()).inputFiles()));
            case SPARK_VERSION ->
                response.getSparkVersionBuilder().setVersion(client.session().version());
            case DDL_PARSE ->
                response.getDdlParseBuilder()
                        .setParsed(ProtoTypes.write(
                                ProtoTypes.parse(request.getDdlParse().getDdlString())));
            case JSON_TO_DDL ->
                response.getJsonToDdlBuilder()
                        .setDdlString(ddl(request.getJsonToDdl().getJsonString()));
            case SAME_SEMANTICS -> {
                AnalyzePlanRequest.SameSemantics pair = request.getSameSemantics();
                response.getSameSemanticsBuilder()
                        .setResult(rows(pair.getTargetPlan()).sameSemantics(rows(pair.getOtherPlan())));
            }
            case SEMANTIC_HASH ->
                response.getSemanticHashBuilder()
                        .setResult(rows(request.getSemanticHash().getPlan()).semanticHash());
            case PERSIST -> {
                AnalyzePlanRequest.Persist persist = request.getPersist();
                Translation translation = new Translation(client, cancellation);
                client.kept()
                        .persist(
                                translation.relation(persist.getRelation()),
                                persist.hasStorageLevel() ? persist.getStorageLevel() : KeptFrames.DEFAULT_LEVEL);
                translation.pin(persist.getRelation());
                response.setPersist(AnalyzePlanResponse.Persist.getDefaultInstance());
            }
            case UNPERSIST -> {
                client.kept().unpersist(rows(request.getUnpersist().getRelation()));
                client.recentRelations().forgetSteps();
                response.setUnpersist(AnalyzePlanResponse.Unpersist.getDefaultInstance());
            }
            case GET_STORAGE_LEVEL ->
                response.getGetStorageLevelBuilder()
                        .setStorageLevel(levelOf(request.getGetStorageLevel().getRelation()));
            default -> throw SinterException.unsupported("this kind of question about a plan");
        }
    }

    private StorageLevel levelOf(Relation relation) {
        DataFrame rows = rows(relation);
        StorageLevel level = client.kept().levelOf(rows);
        if (level.getUseMemory() || level.getUseDisk() || !relation.getRead().hasNamedTable()) {
            return level;
        }
        String name = relation.getRead().getNamedTable().getUnparsedIdentifier();
        SessionCatalog catalog = client.session().catalog();
        return catalog.tableExists(name) && catalog.isCached(name)
                ? client.kept().levelOf(catalog.getTable(name))
                : level;
    }

    private String explain(AnalyzePlanRequest.Explain explain) {
        ExplainMode mode = switch (explain.getExplainMode()) {
            case EXPLAIN_MODE_SIMPLE, EXPLAIN_MODE_FORMATTED -> ExplainMode.SIMPLE;
            case EXPLAIN_MODE_EXTENDED -> ExplainMode.EXTENDED;
            case EXPLAIN_MODE_CODEGEN -> ExplainMode.CODEGEN;
            case EXPLAIN_MODE_COST -> ExplainMode.COST;
            default -> throw SinterException.unsupported("explain in the mode " + explain.getExplainMode());
        };
        return client.state().explain(Internals.plan(rows(explain.getPlan())), mode, cancellation);
    }

    private String tree(AnalyzePlanRequest.TreeString tree) {
        StructType schema = schema(tree.getPlan());
        return tree.hasLevel() ? schema.treeString(tree.getLevel()) : schema.treeString();
    }

    private static String ddl(String json) {
        if (ProtoTypes.parse(json) instanceof StructType struct) {
            return struct.toDDL();
        }
        throw new SinterException("42K09", "Only a struct can be written as a list of columns");
    }

    private StructType schema(Plan plan) {
        return Translation.schemaOf(rootOf(plan), client, cancellation);
    }

    /** Many rows of local data are held as a table, which is no concern of the client's. */
    private boolean isLocal(Plan plan) {
        Relation root = plan.getRoot();
        return rows(plan).isLocal()
                || root.hasLocalRelation()
                || root.hasCachedLocalRelation()
                || root.hasChunkedCachedLocalRelation();
    }

    private DataFrame rows(Plan plan) {
        return rows(rootOf(plan));
    }

    private static Relation rootOf(Plan plan) {
        if (!plan.hasRoot()) {
            throw new SinterException("42601", "Only a query can be analyzed, and this plan is none");
        }
        return plan.getRoot();
    }

    private DataFrame rows(Relation relation) {
        return new Translation(client, cancellation).relation(relation);
    }
}
