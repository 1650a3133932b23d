package dev.sinter.connect.translate;

import dev.sinter.DataFrame;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.source.CatalogCalls;
import dev.sinter.connect.source.LocalData;
import dev.sinter.connect.source.Reads;

/** Makes the DataFrame of each kind of relation. */
final class Relations {
    private final Translation translation;

    Relations(Translation translation) {
        this.translation = translation;
    }

    DataFrame translate(Relation relation) {
        ClientSession client = translation.client();
        Steps steps = new Steps(translation);
        Joining joining = new Joining(translation);
        return switch (relation.getRelTypeCase()) {
            case RANGE ->
                client.session()
                        .range(
                                relation.getRange().getStart(),
                                relation.getRange().getEnd(),
                                relation.getRange().getStep());
            case PROJECT -> steps.project(relation.getProject());
            case FILTER -> steps.filter(relation.getFilter());
            case SORT -> steps.sort(relation.getSort());
            case WITH_COLUMNS -> steps.withColumns(relation.getWithColumns());
            case WITH_COLUMNS_RENAMED -> steps.rename(relation.getWithColumnsRenamed());
            case DROP -> steps.drop(relation.getDrop());
            case DEDUPLICATE -> steps.deduplicate(relation.getDeduplicate());
            case AGGREGATE -> steps.aggregate(relation.getAggregate());
            case SHOW_STRING -> steps.show(relation.getShowString());
            case JOIN -> joining.join(relation.getJoin());
            case SET_OP -> joining.setOperation(relation.getSetOp());
            case LIMIT ->
                translation
                        .relation(relation.getLimit().getInput())
                        .limit(relation.getLimit().getLimit());
            case OFFSET ->
                translation
                        .relation(relation.getOffset().getInput())
                        .offset(relation.getOffset().getOffset());
            case TO_DF ->
                translation
                        .relation(relation.getToDf().getInput())
                        .toDF(relation.getToDf().getColumnNamesList().toArray(new String[0]));
            case SUBQUERY_ALIAS ->
                translation
                        .relation(relation.getSubqueryAlias().getInput())
                        .as(relation.getSubqueryAlias().getAlias());
            case REPARTITION ->
                translation
                        .relation(relation.getRepartition().getInput())
                        .repartition(relation.getRepartition().getNumPartitions());

            case MAP_PARTITIONS -> new PythonSteps(translation).map(relation.getMapPartitions());
            case GROUP_MAP -> new PythonSteps(translation).groups(relation.getGroupMap());
            case CO_GROUP_MAP -> new PythonSteps(translation).cogroups(relation.getCoGroupMap());
            case COMMON_INLINE_USER_DEFINED_TABLE_FUNCTION ->
                PythonTableFunctions.call(translation, relation.getCommonInlineUserDefinedTableFunction());
            case READ -> Reads.of(client, relation.getRead());
            case PARSE -> Reads.parsed(translation.relation(relation.getParse().getInput()), relation.getParse());
            case CATALOG -> CatalogCalls.run(client, relation);
            case LOCAL_RELATION, CACHED_LOCAL_RELATION, CHUNKED_CACHED_LOCAL_RELATION ->
                LocalData.of(client, relation, translation.cancellation());
            case CACHED_REMOTE_RELATION ->
                translation
                        .client()
                        .kept()
                        .checkpoint(relation.getCachedRemoteRelation().getRelationId());
            case SQL -> SqlRelations.translate(translation, relation.getSql());
            default -> throw SinterException.unsupported("the relation " + relation.getRelTypeCase());
        };
    }
}
