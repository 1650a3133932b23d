package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.InlineTable;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.coercion.Coercion;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The DEFAULT of each of a table's columns. It is kept as text, and so computed afresh by each statement. */
record DefaultValues(ColumnNotes notes, Environment session, Cancellation cancellation) {
    /** A column's default as an unresolved expression of its type, or null if it has none. */
    @Nullable
    Expression of(Field column) {
        String sql = notes.defaultOf(column.name());
        return sql == null ? null : new UnresolvedCast(session.parseExpression(sql), column.type());
    }

    /** Refuses a default that is not one value which its column can store. */
    void check(Field column, TableName table) {
        String sql = notes.defaultOf(column.name());
        if (sql == null) {
            return;
        }
        String problem;
        try {
            problem = problemOf(session.parseExpression(sql), column);
        } catch (SinterException e) {
            if (!e.sqlState().startsWith("22")
                    && !e.sqlState().startsWith("42")
                    && !e.sqlState().equals("54006")) {
                throw e;
            }
            problem = "has no value for it. " + e.reason();
        }
        if (problem != null) {
            throw table.error(
                    "42623", "The DEFAULT of the column " + Names.quote(column.name()) + ", " + sql + ", " + problem);
        }
    }

    /** In a definition, the name of a function that is written in SQL would mean another after USE, or in another session. */
    static void refuseRoutines(Expression written, String place, Environment session) {
        for (UnresolvedFunction call : written.collect(UnresolvedFunction.class)) {
            Catalog catalog = session.catalog();
            if (!call.lookUpIn(session.analyzer().functions()).contains(call.name())
                    && catalog.routines().find(List.of(call.name().split("\\.", -1)), catalog.currentSchema())
                            != null) {
                throw SinterException.unsupported("a function written in SQL " + place);
            }
        }
    }

    private @Nullable String problemOf(Expression written, Field column) {
        refuseRoutines(written, "as a column's DEFAULT", session);
        long reads = session.catalog().variableReads();
        LogicalPlan analyzed =
                session.analyzer(cancellation).analyze(new Select(List.of(written), LocalRelation.oneRow()));
        if (session.catalog().variableReads() != reads) {
            return "reads a variable, which other sessions do not have";
        }
        for (LogicalPlan node : CachedRows.nodesOf(analyzed, new ArrayList<>())) {
            if (!(node instanceof Project || node instanceof LocalRelation)
                    || !node.subqueries().isEmpty()) {
                return "holds a subquery, an aggregate or a generator";
            }
        }
        if (analyzed.output().size() != 1) {
            return "is not one value";
        }
        if (!analyzed.deterministic()) {
            return "is not deterministic";
        }
        DataType type = analyzed.output().get(0).type();
        if (type != AtomicType.STRING && !Coercion.canStore(type, column.type())) {
            return "is " + type.sql() + ", which " + column.type().sql() + " cannot store";
        }
        StoredConstant.of(written, column, session, cancellation);
        return null;
    }

    /** The query of an INSERT, with each DEFAULT in its VALUES or its select list replaced. */
    LogicalPlan fillIn(LogicalPlan query, List<Field> columns) {
        return fillIn(query, columns, query);
    }

    private LogicalPlan fillIn(LogicalPlan part, List<Field> columns, LogicalPlan whole) {
        if (part instanceof InlineTable values) {
            List<List<Expression>> rows = new ArrayList<>(values.rows().size());
            for (List<Expression> row : values.rows()) {
                rows.add(fillIn(row, columns));
            }
            return new InlineTable(rows).at(part.origin());
        }
        if (part instanceof Select select) {
            List<Expression> items = fillIn(select.items(), columns);
            return TreeNode.same(items, select.items()) || readsColumn(whole)
                    ? part
                    : new Select(items, select.clauses(), select.child(0)).at(part.origin());
        }
        if (part instanceof With with) {
            return new With(with.definitions(), with.recursive(), fillIn(with.body(), columns, whole))
                    .at(part.origin());
        }
        boolean keepsColumns =
                part instanceof SubqueryAlias || part instanceof UnresolvedLimit || part instanceof UnresolvedSort;
        return keepsColumns ? part.mapChildren(child -> fillIn(child, columns, whole)) : part;
    }

    /** After a star, an item's position does not tell its column. */
    private List<Expression> fillIn(List<Expression> row, List<Field> columns) {
        List<Expression> filled = null;
        for (int i = 0; i < row.size() && !(row.get(i) instanceof Star); i++) {
            if (isKeyword(row.get(i))) {
                filled = filled == null ? new ArrayList<>(row) : filled;
                Expression value = i < columns.size() ? of(columns.get(i)) : null;
                filled.set(i, value == null ? Literal.nullOf(AtomicType.NULL) : value);
            }
        }
        return filled == null ? row : filled;
    }

    private static boolean isKeyword(Expression value) {
        return value instanceof UnresolvedAttribute column
                && column.parts().size() == 1
                && column.name().equalsIgnoreCase("DEFAULT");
    }

    /** As in Spark, a column of that name goes before the keyword. */
    private boolean readsColumn(LogicalPlan query) {
        try {
            session.analyzer(cancellation).analyze(query);
            return true;
        } catch (SinterException e) {
            if (!e.sqlState().equals("42703")) {
                throw e;
            }
            return false;
        }
    }
}
