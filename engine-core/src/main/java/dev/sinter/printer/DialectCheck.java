package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.LegacyTotal;
import dev.sinter.arithmetic.Operators;
import dev.sinter.cast.Casts;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.ArithmeticRules;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Cast;
import dev.sinter.expression.CurrentTime;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Try;
import dev.sinter.expression.WrittenCall;
import dev.sinter.expression.lambda.WrittenLambda;
import dev.sinter.function.FunctionContext;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.function.Lambda;
import dev.sinter.function.random.RandomCall;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refuses what was analyzed in one time zone or mode and would mean something else in the one where the text is read.
 * SQL has no way to give one expression a dialect of its own.
 */
final class DialectCheck {
    private DialectCheck() {}

    static void cast(Cast cast, @Nullable Dialect read) {
        DataType from = cast.child(0).type();
        cast(from, cast.type(), cast.zone(), read);
        if (read != null
                && cast.isLegacy()
                        != Casts.explicit(cast.child(0), cast.type(), read).isLegacy()) {
            throw otherSettings(
                    "a cast from " + from.sql() + " to " + cast.type().sql());
        }
    }

    static void cast(DataType from, DataType to, ZoneId analyzed, @Nullable Dialect read) {
        if (read != null && differ(analyzed, read.zone()) && usesZone(from, to)) {
            throw refusal("a cast from " + from.sql() + " to " + to.sql(), analyzed, read.zone());
        }
    }

    static void arithmetic(Arithmetic node, @Nullable Dialect read) {
        if (read == null) {
            return;
        }
        DataType type = ArithmeticRules.resultType(
                node.operator(), node.left().type(), node.right().type(), read.keepsScale());
        if (!type.equals(node.type()) || (read.ansi() ? node.isLegacy() : node.nodeCanFail())) {
            throw otherSettings("the operator " + node.operator().symbol());
        }
    }

    static void aggregate(AggregateCall call, @Nullable Dialect read) {
        if (read != null && (read.ansi() ? call.function() instanceof LegacyTotal : LegacyTotal.differs(call))) {
            throw otherSettings("a call of " + call.function().name());
        }
    }

    /** Lowers the call again in the other dialect, so that no list of the functions that depend on one is needed. */
    static void call(WrittenCall call, @Nullable Dialect read) {
        if (read == null || call.dialect().equals(read)) {
            return;
        }
        ZoneId analyzed = call.dialect().zone();
        if (call.name().equals("try_cast")) {
            cast(call.arguments().get(0).type(), call.built().type(), analyzed, read);
            return;
        }
        if (!meansTheSame(call, read)) {
            throw differ(analyzed, read.zone())
                    ? refusal("a call of " + call.name(), analyzed, read.zone())
                    : otherSettings("a call of " + call.name());
        }
    }

    private static boolean meansTheSame(WrittenCall call, Dialect read) {
        List<Expression> arguments = TreeNode.map(call.arguments(), DialectCheck::unresolved);
        if (call.name().equals("negative") || call.name().equals("positive")) {
            // These also stand for the signs, which are lowered in a way of their own.
            return meansTheSame(
                    Operators.negate(arguments.get(0), call.dialect()), Operators.negate(arguments.get(0), read));
        }
        try {
            return meansTheSame(
                    call.built(),
                    FunctionRegistry.builtIn().resolve(call.name(), arguments, new FunctionContext(read)));
        } catch (SinterException notThere) {
            return false;
        }
    }

    private static Expression unresolved(Expression argument) {
        if (!(argument instanceof WrittenLambda lambda)) {
            return argument;
        }
        List<String> names = new ArrayList<>();
        for (Attribute variable : lambda.variables()) {
            names.add(variable.name());
        }
        return new Lambda(names, variables -> {
            Map<Attribute, Attribute> renamed = new HashMap<>();
            for (Attribute variable : lambda.variables()) {
                renamed.put(variable, variables.get(renamed.size()));
            }
            return lambda.child(0).substitute(renamed);
        });
    }

    private static boolean meansTheSame(Expression first, Expression second) {
        if (TreeNode.identical(first, second)) {
            return true;
        }
        boolean same = first.isSameOperation(second) || differOnlyInUnusedZone(first, second);
        for (int i = 0; same && i < first.children().size(); i++) {
            same = meansTheSame(first.child(i), second.child(i));
        }
        return same;
    }

    private static boolean differOnlyInUnusedZone(Expression first, Expression second) {
        if (first.getClass() != second.getClass()
                || first.children().size() != second.children().size()) {
            return false;
        }
        if (first instanceof Call call && call.function() instanceof RandomCall) {
            return true;
        }
        if (first instanceof Cast one
                && second instanceof Cast other
                && (one.isLegacy() != other.isLegacy() || !one.type().equals(other.type()))) {
            return false;
        }
        boolean casts = first instanceof Cast
                || (first instanceof Call call && call.function() instanceof Try each && each.casts());
        return casts
                ? !usesZone(first.child(0).type(), first.type())
                : first instanceof CurrentTime && first.type() == AtomicType.TIMESTAMP;
    }

    private static boolean differ(ZoneId first, ZoneId second) {
        return !first.equals(second) && !first.getRules().equals(second.getRules());
    }

    private static boolean usesZone(DataType from, DataType to) {
        if (from.equals(to) || from == AtomicType.NULL || from.isNumeric() || to.isNumeric()) {
            return false;
        }
        List<DataType> parts = from.children();
        for (int i = 0; i < parts.size(); i++) {
            if (usesZone(
                    parts.get(i), to.children().isEmpty() ? to : to.children().get(i))) {
                return true;
            }
        }
        return from == AtomicType.TIMESTAMP || to == AtomicType.TIMESTAMP;
    }

    private static SinterException refusal(String what, ZoneId analyzed, ZoneId read) {
        return SinterException.unsupported("writing " + what + " as SQL for the time zone " + read
                + ", since it was made while the zone was " + analyzed + "; build the query again");
    }

    private static SinterException otherSettings(String what) {
        return SinterException.unsupported(
                "writing " + what
                        + " as SQL, since it follows another setting of ANSI mode or of its kin than the session's; use one setting for the query, its views and its writes");
    }
}
