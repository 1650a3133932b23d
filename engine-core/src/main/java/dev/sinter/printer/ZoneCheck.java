package dev.sinter.printer;

import dev.sinter.SinterException;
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
 * Refuses what was analyzed in one time zone and would mean something else in the zone where the text is read. SQL has
 * no way to give one expression a zone of its own.
 */
final class ZoneCheck {
    private ZoneCheck() {}

    static void cast(DataType from, DataType to, ZoneId analyzed, @Nullable ZoneId read) {
        if (read != null && differ(analyzed, read) && usesZone(from, to)) {
            throw refusal("a cast from " + from.sql() + " to " + to.sql(), analyzed, read);
        }
    }

    /** Lowers the call again in the other zone, so that no list of the functions that use one is needed. */
    static void call(WrittenCall call, @Nullable ZoneId read) {
        if (read == null || !differ(call.zone(), read)) {
            return;
        }
        if (call.name().equals("try_cast")) {
            cast(call.arguments().get(0).type(), call.built().type(), call.zone(), read);
            return;
        }
        if (call.name().equals("negative") || call.name().equals("positive")) {
            // These also stand for the signs, which are lowered in a way of their own.
            return;
        }
        List<Expression> arguments = TreeNode.map(call.arguments(), ZoneCheck::unresolved);
        Expression again = FunctionRegistry.builtIn().resolve(call.name(), arguments, new FunctionContext(read));
        if (!meansTheSame(call.built(), again)) {
            throw refusal("a call of " + call.name(), call.zone(), read);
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
}
