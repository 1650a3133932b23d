package dev.sinter.printer;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.WrittenCall;
import dev.sinter.expression.lambda.WrittenLambda;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Brings the arguments of a written call up to date. After a call is lowered, analysis may replace parts of its tree:
 * grouping keys, aggregates and windows by columns, and columns by others. Walking the tree as it was built beside the
 * tree as it is now shows those replacements, and the arguments get the same ones.
 */
final class CurrentArguments {
    private final List<Expression> written;
    private final Set<Expression> arguments;
    private final Map<Expression, Expression> replacements = new HashMap<>();

    /** The parts that were replaced whole and are no arguments. Each must turn out to lie within one. */
    private final Set<Expression> unexplained = new HashSet<>();

    private boolean consistent = true;

    private CurrentArguments(List<Expression> written) {
        this.written = written;
        this.arguments = new HashSet<>(written);
    }

    /** Null if the node is no longer that call on any arguments, as when a grouping key took the place of half of it. */
    static @Nullable List<Expression> of(Expression node, WrittenCall call) {
        CurrentArguments walk = new CurrentArguments(call.arguments());
        if (walk.arguments.contains(call.built())) {
            return null;
        }
        walk.compareChildren(call.built(), node);
        return walk.consistent ? walk.updated(call.built().references(), node.references()) : null;
    }

    private void compareChildren(Expression before, Expression now) {
        for (int i = 0; i < before.children().size(); i++) {
            compare(before.child(i), now.child(i));
        }
    }

    private void compare(Expression before, Expression now) {
        Expression earlier = replacements.putIfAbsent(before, now);
        if (earlier != null) {
            consistent &= earlier.equals(now);
        } else if (!arguments.contains(before) && !TreeNode.identical(before, now)) {
            if (before instanceof AggregateCall || !before.isSameOperation(now)) {
                replacedWhole(before, now);
            } else {
                compareChildren(before, now);
            }
        }
    }

    private void replacedWhole(Expression before, Expression now) {
        if (before instanceof Cast cast && cast.isImplicit() && arguments.contains(cast.child(0))) {
            // The function takes the argument just as well with the cast done.
            compare(cast.child(0), now);
        } else {
            unexplained.add(before);
        }
    }

    private @Nullable List<Expression> updated(Set<Attribute> readBefore, Set<Attribute> readNow) {
        List<Expression> current = new ArrayList<>();
        for (Expression argument : written) {
            Expression replaced = replace(argument);
            if (!replacements.containsKey(argument) && isIgnored(argument, replaced, readBefore)) {
                replaced = withoutColumns(replaced);
            }
            if (!readNow.containsAll(replaced.references())) {
                return null;
            }
            current.add(replaced);
        }
        return unexplained.isEmpty() ? current : null;
    }

    private Expression replace(Expression part) {
        Expression replacement = replacements.get(part);
        if (replacement == null) {
            return part.mapChildren(this::replace);
        }
        if (!unexplained.isEmpty() && !TreeNode.identical(part, replacement)) {
            part.forEach(unexplained::remove);
        }
        return replacement;
    }

    /** A function may want no more of an argument than its type, and then nobody keeps its columns up to date. */
    private static boolean isIgnored(Expression argument, Expression replaced, Set<Attribute> read) {
        return !read.containsAll(argument.references()) || replaced.exists(AggregateCall.class::isInstance);
    }

    private static Expression withoutColumns(Expression argument) {
        return argument instanceof WrittenLambda
                ? argument.withChildren(List.of(Literal.nullOf(argument.type())))
                : Literal.nullOf(argument.type());
    }
}
