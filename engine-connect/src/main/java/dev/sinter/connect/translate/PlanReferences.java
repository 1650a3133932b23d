package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.connect.client.TranslatedRelation;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.SubqueryExpression;
import dev.sinter.connect.translate.ColumnTrace.Found;
import dev.sinter.connect.translate.ColumnTrace.Reach;
import dev.sinter.expression.InSubquery;
import dev.sinter.text.Names;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The expressions that may name a DataFrame by its plan id: columns, stars and subqueries. */
final class PlanReferences {
    private final Translation translation;
    private final List<DataFrame> inputs;

    private PlanReferences(Translation translation, List<DataFrame> inputs) {
        this.translation = translation;
        this.inputs = inputs;
    }

    static Column translate(Translation translation, Expression expression, List<DataFrame> inputs) {
        PlanReferences references = new PlanReferences(translation, inputs);
        return switch (expression.getExprTypeCase()) {
            case UNRESOLVED_STAR -> references.star(expression.getUnresolvedStar());
            case UNRESOLVED_REGEX -> references.regex(expression.getUnresolvedRegex());
            case SUBQUERY_EXPRESSION -> references.subquery(expression.getSubqueryExpression());
            default -> references.attribute(expression.getUnresolvedAttribute());
        };
    }

    private Column attribute(Expression.UnresolvedAttribute attribute) {
        String name = attribute.getUnparsedIdentifier();
        return attribute.hasPlanId()
                ? traced(
                        attribute.getPlanId(),
                        name,
                        rows -> attribute.getIsMetadataColumn() ? rows.metadataColumn(name) : rows.col(name))
                : Functions.col(name);
    }

    private Column star(Expression.UnresolvedStar star) {
        String name = star.hasUnparsedTarget() ? star.getUnparsedTarget() : "*";
        return star.hasPlanId() ? traced(star.getPlanId(), name, rows -> rows.col(name)) : Functions.col(name);
    }

    /** As in Spark, a pattern takes the columns of the step's input, whichever DataFrame it was asked of. */
    private Column regex(Expression.UnresolvedRegex regex) {
        String name = regex.getColName();
        if (!name.endsWith("`")) {
            return regex.hasPlanId() ? traced(regex.getPlanId(), name, rows -> rows.col(name)) : Functions.col(name);
        }
        if (inputs.size() != 1) {
            throw new SinterException("42000", "The pattern " + name + " can stand only in a list of columns");
        }
        return inputs.get(0).colRegex(name);
    }

    private Column subquery(SubqueryExpression subquery) {
        DataFrame rows = translation.subquery(subquery.getPlanId(), inputs);
        return switch (subquery.getSubqueryType()) {
            case SUBQUERY_TYPE_SCALAR -> rows.scalar();
            case SUBQUERY_TYPE_EXISTS -> rows.exists();
            case SUBQUERY_TYPE_IN ->
                Internals.column(new InSubquery(
                        subquery.getInSubqueryValuesList().stream()
                                .map(value -> Internals.operand(translation.column(value, inputs)))
                                .toList(),
                        Internals.plan(rows)));
            case SUBQUERY_TYPE_TABLE_ARG -> throw SinterException.unsupported("a table as this function's argument");
            default -> throw SinterException.unsupported("this kind of subquery");
        };
    }

    private Column traced(long planId, String name, Function<DataFrame, Column> selection) {
        ColumnTrace trace = new ColumnTrace(planId, selection);
        Found found = trace.among(relationsOf(inputs));
        if (found != null) {
            if (inputs.size() == 2 && isOnEachSideOnce(found, trace)) {
                // The engine reads `df.join(df, df.a == df.a)` as a match of the sides, and refuses anything else.
                return found.column();
            }
            return isRespelled(checked(found, name), name)
                    ? Functions.col(name)
                    : Internals.readFrom(found.holder(), found.column(), found.attributes());
        }
        List<List<DataFrame>> outer = translation.outerInputs();
        for (int level = outer.size() - 1; level >= 0; level--) {
            found = trace.among(relationsOf(outer.get(level)));
            if (found != null) {
                return Internals.readFrom(null, checked(found, name).column(), found.attributes());
            }
        }
        throw new SinterException(
                        "42704",
                        "The column " + Names.quote(name) + " belongs to a DataFrame that this step does not read,"
                                + " as in df1.select(df2.a)")
                .named("CANNOT_RESOLVE_DATAFRAME_COLUMN", "name", '"' + name + '"');
    }

    /** {@code df["ID"]} gives a column that is called ID, whatever its case was, and only a name can do that. */
    private boolean isRespelled(Found found, String name) {
        return inputs.size() == 1
                && found.attributes().size() == 1
                && !Arrays.asList(inputs.get(0).columns()).contains(name)
                && Internals.plan(inputs.get(0)).output().stream()
                        .filter(column -> column.name().equalsIgnoreCase(name))
                        .toList()
                        .equals(found.attributes());
    }

    private boolean isOnEachSideOnce(Found found, ColumnTrace trace) {
        return found.owner().equals(found.rival())
                && relationsOf(inputs).stream()
                        .map(side -> trace.among(List.of(side)))
                        .allMatch(each -> each != null && each.rival() == null && each.reach() == Reach.PRESENT);
    }

    private static Found checked(Found found, String name) {
        if (found.rival() != null) {
            throw new SinterException(
                            "42702",
                            "The column " + Names.quote(name) + " is ambiguous, since both sides of a join come from"
                                    + " its DataFrame. Name the sides with alias(\"a\") and alias(\"b\"), and use"
                                    + " col(\"a." + name + "\")")
                    .named("AMBIGUOUS_COLUMN_REFERENCE", "name", '"' + name + '"');
        }
        if (found.reach() == Reach.LOST) {
            throw new SinterException(
                            "42703",
                            "The column " + Names.quote(name) + " of that DataFrame is not in this step's input")
                    .named("UNRESOLVED_COLUMN.WITHOUT_SUGGESTION", "objectName", Names.quote(name));
        }
        return found;
    }

    private List<TranslatedRelation> relationsOf(List<DataFrame> frames) {
        return frames.stream().map(translation::relationOf).toList();
    }
}
