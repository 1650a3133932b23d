package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.NamedArgument;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.Expression;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;

/** Named arguments of a {@link BatchFunction}, whose parameters only its code knows. So the names go to the code. */
final class KeywordCalls {
    private KeywordCalls() {}

    /** The call on bare values, of a function that knows their names; the same call if it is of another function. */
    static UnresolvedFunction bind(UnresolvedFunction call, FunctionRegistry functions) {
        if (!NamedArgument.isAmong(call.arguments())
                || !(call.lookUpIn(functions).custom(call.name()) instanceof BatchFunction function)) {
            return call;
        }
        List<String> names = new ArrayList<>();
        List<Expression> children = new ArrayList<>(call.children());
        for (int i = 0; i < call.arguments().size(); i++) {
            if (children.get(i) instanceof NamedArgument named) {
                if (names.contains(named.name())) {
                    throw new SinterException(
                                    "4274K", "The parameter " + Names.quote(named.name()) + " is given two arguments")
                            .at(named.origin());
                }
                names.add(named.name());
                children.set(i, named.child(0));
            } else if (!names.isEmpty()) {
                throw new SinterException("4274K", "An argument without a name cannot follow one that has a name")
                        .at(children.get(i).origin());
            }
        }
        return ((UnresolvedFunction) call.withChildren(children)).boundTo(function.withKeywords(names));
    }
}
