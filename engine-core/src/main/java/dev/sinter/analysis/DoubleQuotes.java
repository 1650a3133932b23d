package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.analysis.unresolved.Between;
import dev.sinter.analysis.unresolved.DoubleQuoted;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedMember;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.OrderingKey;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import java.util.List;

/**
 * Refuses a double-quoted string where its author must have meant the column of that name. As a string it would make a
 * test or a key the same for every row: {@code DELETE FROM t WHERE "kind" <> 'buy'} would delete them all.
 */
final class DoubleQuotes {
    private DoubleQuotes() {}

    static Expression resolve(DoubleQuoted quoted, Scope scope) {
        return isName(quoted, scope) ? ExpressionResolver.resolve(quoted.asName(), scope) : quoted.asString();
    }

    /** Checks a node whose operands have been checked. */
    static void check(Expression written, Expression resolved, Scope scope) {
        if (written instanceof InSubquery) {
            for (int i = 0;
                    i < Math.min(written.children().size(), resolved.children().size());
                    i++) {
                checkKey(written.child(i), resolved.child(i), scope);
            }
        } else if (written instanceof OrderingKey) {
            checkKey(written.child(0), resolved.child(0), scope);
        } else if (isTest(written, resolved) && isConstant(resolved)) {
            written.children().forEach(operand -> checkOperand(operand, scope));
        } else if ((written instanceof Comparison || written instanceof In) && isRow(written.child(0))) {
            checkFields(written.children(), scope);
        }
    }

    /** Rows are compared field by field, so in {@code ("kind", id) IN (('buy', 1))} the string meets only constants. */
    private static void checkFields(List<Expression> rows, Scope scope) {
        int width = rows.get(0).children().size();
        if (rows.stream().allMatch(row -> isRow(row) && row.children().size() == width)) {
            for (int i = 0; i < width; i++) {
                int position = i;
                List<Expression> fields =
                        rows.stream().map(row -> row.child(position)).toList();
                if (fields.stream().anyMatch(DoubleQuotes::holdsQuotes)
                        && fields.stream().allMatch(field -> isConstant(ExpressionResolver.resolve(field, scope)))) {
                    fields.forEach(field -> checkOperand(field, scope));
                }
            }
        }
    }

    private static boolean isRow(Expression written) {
        return written instanceof UnresolvedFunction call
                && call.name().equals("struct")
                && !call.exists(Star.class::isInstance);
    }

    static boolean holdsQuotes(Expression written) {
        return written.exists(DoubleQuoted.class::isInstance);
    }

    /** Checks a key by which rows are grouped or sorted. */
    static void checkKey(Expression written, Expression resolved, Scope scope) {
        if (isConstant(resolved)) {
            checkOperand(written, scope);
        }
    }

    /** A string has no members, so in {@code "t".kind} the quotes can only have been meant for a name. */
    static void checkQualifier(UnresolvedMember member, Scope scope) {
        if (member.child(0) instanceof DoubleQuoted quoted && !isName(quoted, scope)) {
            throw refusal(quoted, "a name");
        }
    }

    private static boolean isTest(Expression written, Expression resolved) {
        return written instanceof Comparison
                || written instanceof In
                || written instanceof Between
                || written instanceof IsNull
                || (written instanceof UnresolvedFunction && resolved.type() == AtomicType.BOOLEAN);
    }

    /** The count of a constant varies, but its minimum does not. */
    static boolean isConstant(Expression resolved) {
        return !Binder.readsOuterVariable(resolved)
                && !resolved.exists(node -> node instanceof Attribute
                        || (node instanceof AggregateCall call
                                && !call.function().ignoresDuplicates())
                        || node instanceof WindowExpression
                        || (node instanceof SubqueryExpression subquery && subquery.isCorrelated()));
    }

    private static void checkOperand(Expression operand, Scope scope) {
        for (DoubleQuoted quoted : operand.collect(DoubleQuoted.class)) {
            if (namesColumn(quoted, scope) && (TreeNode.identical(quoted, operand) || fits(quoted, operand, scope))) {
                throw refusal(quoted, "the column");
            }
        }
    }

    private static boolean namesColumn(DoubleQuoted quoted, Scope scope) {
        List<String> name = quoted.asName().parts();
        for (Scope each = scope; each != null; each = each.environment().outer()) {
            for (Columns layer : each.layers()) {
                if (!layer.matching(name).isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a column could stand in the string's place, as in {@code lower("id")} but not {@code named_struct("id", 1)}. */
    private static boolean fits(DoubleQuoted quoted, Expression operand, Scope scope) {
        try {
            ExpressionResolver.resolve(
                    operand.transformUp(node -> TreeNode.identical(node, quoted) ? quoted.asName() : node), scope);
            return true;
        } catch (SinterException e) {
            scope.environment().cancellation().check();
            return false;
        }
    }

    private static boolean isName(DoubleQuoted quoted, Scope scope) {
        return quoted.followsSession() && scope.environment().doubleQuotedIdentifiers();
    }

    private static SinterException refusal(DoubleQuoted quoted, String meant) {
        String text = quoted.sql();
        return new SinterException(
                        "42702",
                        "\"" + text + "\" is a string, not " + meant + ". Write " + Names.quote(text) + " for " + meant
                                + " or " + quoted + " for the string, or SET double_quoted_identifiers = true")
                .at(quoted.origin());
    }
}
