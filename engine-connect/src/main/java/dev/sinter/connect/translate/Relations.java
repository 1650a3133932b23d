package dev.sinter.connect.translate;

import dev.sinter.DataFrame;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.client.KeptFrames.Checkpoint;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.source.CatalogCalls;
import dev.sinter.connect.source.JdbcReads;
import dev.sinter.connect.source.LocalData;
import dev.sinter.connect.source.Reads;
import java.util.regex.Pattern;

/** Makes the DataFrame of each kind of relation. */
final class Relations {
    /** The version of a table is chosen during analysis, and may be chosen by the clock. */
    private static final Pattern TIME_TRAVEL = Pattern.compile("(?i)\\b(timestamp|system_time)\\s+as\\s+of\\b");

    private final Translation translation;

    Relations(Translation translation) {
        this.translation = translation;
    }

    static boolean isLocalData(Relation relation) {
        return relation.hasLocalRelation()
                || relation.hasCachedLocalRelation()
                || relation.hasChunkedCachedLocalRelation();
    }

    DataFrame translate(Relation relation) {
        ClientSession client = translation.client();
        Steps steps = new Steps(translation);
        return switch (relation.getRelTypeCase()) {
            case READ -> read(relation);
            case PARSE ->
                once(Reads.parsed(translation.relation(relation.getParse().getInput()), relation.getParse()));
            case CATALOG -> once(CatalogCalls.run(client, relation));
            case LOCAL_RELATION, CACHED_LOCAL_RELATION, CHUNKED_CACHED_LOCAL_RELATION ->
                LocalData.of(client, relation, translation.cancellation());
            case SQL, WITH_RELATIONS -> sql(relation);
            case CACHED_REMOTE_RELATION -> {
                Checkpoint stored = client.kept()
                        .checkpoint(relation.getCachedRemoteRelation().getRelationId());
                translation.partitionedBy(stored.partitioning());
                yield stored.rows();
            }
            case RANGE -> new PartitionRelations(translation).range(relation.getRange());
            case UNRESOLVED_TABLE_VALUED_FUNCTION -> steps.tableFunction(relation.getUnresolvedTableValuedFunction());

            case PROJECT -> steps.project(relation.getProject());
            case FILTER -> steps.filter(relation.getFilter());
            case SORT -> steps.sort(relation.getSort());
            case LIMIT -> steps.limit(relation.getLimit());
            case OFFSET -> steps.offset(relation.getOffset());
            case SUBQUERY_ALIAS -> steps.alias(relation.getSubqueryAlias());
            case WITH_COLUMNS -> steps.withColumns(relation.getWithColumns());
            case WITH_COLUMNS_RENAMED -> steps.rename(relation.getWithColumnsRenamed());
            case TO_DF -> steps.renameAll(relation.getToDf());
            case TO_SCHEMA -> steps.toSchema(relation.getToSchema());
            case DROP -> steps.drop(relation.getDrop());
            case DEDUPLICATE -> steps.deduplicate(relation.getDeduplicate());
            case HINT -> steps.hint(relation.getHint());
            case REPARTITION -> new PartitionRelations(translation).repartition(relation.getRepartition());
            case REPARTITION_BY_EXPRESSION ->
                new PartitionRelations(translation).repartition(relation.getRepartitionByExpression());
            // Only a stream has late rows.
            case WITH_WATERMARK ->
                translation.relation(relation.getWithWatermark().getInput());
            case COLLECT_METRICS -> Observations.observe(translation, relation);

            case JOIN -> new Joining(translation).join(relation.getJoin());
            case LATERAL_JOIN -> new Joining(translation).lateral(relation.getLateralJoin());
            case SET_OP -> new Joining(translation).setOperation(relation.getSetOp());
            case AS_OF_JOIN -> new RankedJoins(translation).asOf(relation.getAsOfJoin());
            case NEAREST_BY_JOIN -> new RankedJoins(translation).nearestBy(relation.getNearestByJoin());

            case MAP_PARTITIONS -> new PythonSteps(translation).map(relation.getMapPartitions());
            case GROUP_MAP -> new PythonSteps(translation).groups(relation.getGroupMap());
            case CO_GROUP_MAP -> new PythonSteps(translation).cogroups(relation.getCoGroupMap());
            case COMMON_INLINE_USER_DEFINED_TABLE_FUNCTION ->
                PythonTableFunctions.call(translation, relation.getCommonInlineUserDefinedTableFunction());

            case AGGREGATE -> new GroupingRelations(translation).aggregate(relation.getAggregate());
            case UNPIVOT -> new GroupingRelations(translation).unpivot(relation.getUnpivot());
            case TRANSPOSE -> new GroupingRelations(translation).transpose(relation.getTranspose());

            case FILL_NA -> new NaRelations(translation).fill(relation.getFillNa());
            case DROP_NA -> new NaRelations(translation).drop(relation.getDropNa());
            case REPLACE -> new NaRelations(translation).replace(relation.getReplace());

            case SHOW_STRING -> new Summaries(translation).show(relation.getShowString());
            case HTML_STRING -> new Summaries(translation).html(relation.getHtmlString());
            case TAIL -> new Summaries(translation).tail(relation.getTail());
            case SAMPLE -> new Summaries(translation).sample(relation.getSample());
            case SAMPLE_BY -> new Summaries(translation).sampleBy(relation.getSampleBy());
            case SUMMARY -> new Summaries(translation).summary(relation.getSummary());
            case DESCRIBE -> new Summaries(translation).describe(relation.getDescribe());
            case CROSSTAB -> new Summaries(translation).crosstab(relation.getCrosstab());
            case FREQ_ITEMS -> new Summaries(translation).frequentItems(relation.getFreqItems());
            case COV -> new Summaries(translation).covariance(relation.getCov());
            case CORR -> new Summaries(translation).correlation(relation.getCorr());
            case APPROX_QUANTILE -> new Summaries(translation).quantiles(relation.getApproxQuantile());

            default -> throw SinterException.unsupported(nameOf(relation));
        };
    }

    private static String nameOf(Relation relation) {
        return switch (relation.getRelTypeCase()) {
            case APPLY_IN_PANDAS_WITH_STATE -> "applyInPandasWithState, which is for streaming";
            case COMMON_INLINE_USER_DEFINED_DATA_SOURCE -> "Python data sources";
            case RELATION_CHANGES -> "reading a table's changes";
            case ML_RELATION -> "machine learning (MLlib)";
            case ZIP -> "zip";
            case EXTENSION -> Reads.extensionName(relation.getExtension());
            case RELTYPE_NOT_SET, UNKNOWN -> "a relation that is empty, or of a kind that is newer than this server";
            default -> "the relation " + relation.getRelTypeCase();
        };
    }

    /** A read through JDBC loads its rows at once. */
    private DataFrame read(Relation relation) {
        ClientSession client = translation.client();
        if (!Reads.isJdbc(relation.getRead().getDataSource().getFormat())) {
            DataFrame rows = Reads.of(client, relation.getRead());
            // The stand-in for empty files would not notice when they are filled.
            return rows.columns().length == 0 ? once(rows) : rows;
        }
        return once(
                translation.wantsOnlyColumns()
                        ? JdbcReads.described(client, relation)
                        : JdbcReads.loaded(client, relation));
    }

    private DataFrame sql(Relation relation) {
        SqlRelations statement = SqlRelations.of(translation, relation);
        String text = (relation.hasSql()
                        ? relation
                        : relation.getWithRelations().getRoot())
                .getSql()
                .getQuery();
        DataFrame rows = statement.rows();
        return statement.isQuery() && !TIME_TRAVEL.matcher(text).find() ? rows : once(rows);
    }

    private DataFrame once(DataFrame rows) {
        translation.preventReuse();
        return rows;
    }
}
