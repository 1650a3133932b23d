package dev.sinter.connect.request;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.MergeIntoWriter;
import dev.sinter.Row;
import dev.sinter.SinterException;
import dev.sinter.WhenMatched;
import dev.sinter.WhenNotMatched;
import dev.sinter.WhenNotMatchedBySource;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.MergeAction;
import dev.sinter.connect.proto.MergeIntoTableCommand;
import dev.sinter.connect.translate.Translation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code df.mergeInto}. */
final class Merges {
    /** The protocol has no field for the alias of a DeltaTable, so the adapter for Python writes it after the name. */
    private static final Pattern ALIASED = Pattern.compile("(.+) AS `([^`]+)`", Pattern.DOTALL);

    private final Translation translation;
    private final DataFrame source;
    private final MergeIntoWriter<Row> writer;

    private Merges(Translation translation, MergeIntoTableCommand merge) {
        this.translation = translation;
        source = translation.relation(merge.getSourceTablePlan());
        Column condition = column(merge.getMergeCondition());
        Matcher aliased = ALIASED.matcher(merge.getTargetTableName());
        writer = aliased.matches()
                ? Internals.mergeInto(source, aliased.group(1), aliased.group(2), condition)
                : source.mergeInto(merge.getTargetTableName(), condition);
    }

    static void run(Translation translation, MergeIntoTableCommand merge) {
        Merges clauses = new Merges(translation, merge);
        merge.getMatchActionsList().forEach(action -> clauses.whenMatched(action.getMergeAction()));
        merge.getNotMatchedActionsList().forEach(action -> clauses.whenNotMatched(action.getMergeAction()));
        merge.getNotMatchedBySourceActionsList()
                .forEach(action -> clauses.whenNotMatchedBySource(action.getMergeAction()));
        if (merge.getWithSchemaEvolution()) {
            clauses.writer.withSchemaEvolution();
        }
        clauses.writer.merge();
    }

    private void whenMatched(MergeAction action) {
        WhenMatched<Row> clause =
                action.hasCondition() ? writer.whenMatched(column(action.getCondition())) : writer.whenMatched();
        switch (action.getActionType()) {
            case ACTION_TYPE_DELETE -> clause.delete();
            case ACTION_TYPE_UPDATE -> clause.update(assignments(action));
            case ACTION_TYPE_UPDATE_STAR -> clause.updateAll();
            default -> throw misplaced(action, "whenMatched");
        }
    }

    private void whenNotMatched(MergeAction action) {
        WhenNotMatched<Row> clause =
                action.hasCondition() ? writer.whenNotMatched(column(action.getCondition())) : writer.whenNotMatched();
        switch (action.getActionType()) {
            case ACTION_TYPE_INSERT -> clause.insert(assignments(action));
            case ACTION_TYPE_INSERT_STAR -> clause.insertAll();
            default -> throw misplaced(action, "whenNotMatched");
        }
    }

    private void whenNotMatchedBySource(MergeAction action) {
        WhenNotMatchedBySource<Row> clause = action.hasCondition()
                ? writer.whenNotMatchedBySource(column(action.getCondition()))
                : writer.whenNotMatchedBySource();
        switch (action.getActionType()) {
            case ACTION_TYPE_DELETE -> clause.delete();
            case ACTION_TYPE_UPDATE -> clause.update(assignments(action));
            default -> throw misplaced(action, "whenNotMatchedBySource");
        }
    }

    private Map<String, Column> assignments(MergeAction action) {
        Map<String, Column> values = new LinkedHashMap<>();
        for (MergeAction.Assignment assignment : action.getAssignmentsList()) {
            Expression key = assignment.getKey();
            String name = key.hasExpressionString()
                    ? key.getExpressionString().getExpression()
                    : key.getUnresolvedAttribute().getUnparsedIdentifier();
            if (values.put(name, column(assignment.getValue())) != null) {
                throw new SinterException("42701", "The column " + name + " is assigned twice");
            }
        }
        return values;
    }

    private Column column(Expression expression) {
        return translation.column(expression, List.of(source));
    }

    private static SinterException misplaced(MergeAction action, String clause) {
        return new SinterException("42601", clause + " cannot have the action " + action.getActionType());
    }
}
