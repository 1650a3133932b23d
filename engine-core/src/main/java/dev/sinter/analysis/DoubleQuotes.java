package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.analysis.unresolved.Between;
import dev.sinter.analysis.unresolved.DoubleQuoted;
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
            if (resolved.children().stream().allMatch(DoubleQuotes::isConstant)) {
                written.children().forEach(value -> checkOperand(value, scope));
            }
        } else if (written instanceof OrderingKey) {
            checkKey(written.child(0), resolved.child(0), scope);
        } else if (isTest(written, resolved) && isConstant(resolved)) {
            written.children().forEach(operand -> checkOperand(operand, scope));
        }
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

    private static boolean isConstant(Expression resolved) {
        return !Binder.readsOuterVariable(resolved)
                && !resolved.exists(node -> node instanceof Attribute
                        || node instanceof AggregateCall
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
