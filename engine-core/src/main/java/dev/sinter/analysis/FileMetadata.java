package dev.sinter.analysis;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.InputFile;
import dev.sinter.expression.NamedExpression;
import dev.sinter.function.collection.StructFunctions;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Sort;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.Window;
import dev.sinter.table.FileProperty;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives files their hidden column {@code _metadata}. So that other statements pay nothing for it, the analyzer adds it only
 * when it runs again, after the statement has named such a column in vain.
 *
 * <pre>
 * Relation t [a]  =>  Project [a, struct(file_path, file_name, ...) AS _metadata]
 *                       Relation t [a]
 * </pre>
 */
final class FileMetadata {
    private final List<Attribute> added = new ArrayList<>();

    /** The table of each added column. */
    private final List<TableRelation> tables = new ArrayList<>();

    private FileMetadata() {}

    /** A table or a DataFrame with a hidden column for each table of files whose rows reach its result one by one. */
    static Relation addTo(Relation relation) {
        FileMetadata metadata = new FileMetadata();
        LogicalPlan plan = metadata.addTo(relation.plan());
        List<Attribute> hidden = new ArrayList<>();
        for (int i = 0; i < metadata.added.size(); i++) {
            // A DataFrame's alias shows only in its columns' qualifiers.
            Attribute column = metadata.added.get(i);
            for (Attribute sibling : relation.visible()) {
                if (metadata.added.size() == 1
                        || metadata.tables.get(i).outputSet().contains(sibling)) {
                    column = column.withQualifier(sibling.qualifier());
                    if (!sibling.qualifier().isEmpty()) {
                        break;
                    }
                }
            }
            hidden.add(column);
        }
        return new Relation(plan, new Columns(relation.visible(), hidden));
    }

    private LogicalPlan addTo(LogicalPlan plan) {
        if (plan instanceof TableRelation table) {
            return table.table().metadataFields().isEmpty() ? plan : over(table);
        }
        if (plan instanceof Project project && project.role() == Project.Role.PLAIN) {
            int first = added.size();
            LogicalPlan input = project.mapChildren(this::addTo).child(0);
            List<Attribute> passed = added.subList(first, added.size());
            return passed.isEmpty() ? plan : new Project(LogicalPlan.concat(project.columns(), passed), input);
        }
        if (plan instanceof Join join && !join.type().outputsRight()) {
            return plan.withChildren(List.of(addTo(plan.child(0)), plan.child(1)));
        }
        boolean passesRowsOn = plan instanceof Filter
                || plan instanceof Sort
                || plan instanceof Limit
                || plan instanceof Generate
                || plan instanceof Window
                || plan instanceof Hinted
                || plan instanceof Join;
        return passesRowsOn ? plan.mapChildren(this::addTo) : plan;
    }

    private LogicalPlan over(TableRelation table) {
        Columns own = new Columns(table.output());
        String name = "_metadata";
        while (!own.matching(List.of(name)).isEmpty()) {
            name = "_" + name;
        }
        List<NamedExpression> fields = new ArrayList<>();
        for (FileProperty property : table.table().metadataFields()) {
            fields.add(
                    new Alias(InputFile.field(name, property), property.field().name()));
        }
        Alias column = new Alias(StructFunctions.of(fields), name);
        tables.add(table);
        added.add(
                table.output().isEmpty()
                        ? column.toAttribute()
                        : column.toAttribute()
                                .withQualifier(table.output().get(0).qualifier()));
        return new Project(LogicalPlan.concat(table.output(), List.of(column)), table);
    }
}
