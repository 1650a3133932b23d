package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.SessionVariable;
import dev.sinter.catalog.Variables;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.function.collection.StructFunctions;
import dev.sinter.text.Names;
import dev.sinter.types.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a name that is no column the value that its variable has now, as a literal. */
final class VariableResolver {
    /** As in {@code system.session.name}. */
    private static final int LONGEST_NAME = 3;

    private VariableResolver() {}

    /** The variable of a name, or a field inside it, or null if there is none. */
    static @Nullable Expression find(List<String> name, Scope scope) {
        Variables variables = scope.environment().catalog().variables();
        for (int length = Math.min(name.size(), LONGEST_NAME); length > 0; length--) {
            SessionVariable variable = variables.read(name.subList(0, length));
            if (variable != null
                    && (length == name.size() || variable.value().type().layout() == Layout.NESTED)) {
                checkVisible(variable, scope.environment());
                Expression value = variable.value();
                for (String field : name.subList(length, name.size())) {
                    value = StructFunctions.member(value, field, scope.functionContext());
                }
                return value;
            }
        }
        return null;
    }

    /** Whether a select item would find a variable here, under a name that an alias in its list may yet hide. */
    static boolean mayMistakeAlias(Expression item, List<Expression> list, Scope scope) {
        for (UnresolvedAttribute name : item.collect(UnresolvedAttribute.class)) {
            String first = name.parts().get(0);
            if (list.stream()
                            .anyMatch(other ->
                                    other instanceof Alias alias && alias.name().equalsIgnoreCase(first))
                    && scope.environment().catalog().variables().find(List.of(first)) != null
                    && scope.find(name.parts()) == null) {
                return true;
            }
        }
        return false;
    }

    private static void checkVisible(SessionVariable variable, AnalysisContext environment) {
        for (CatalogEntry view : environment.views()) {
            if (!view.temporary()) {
                throw new SinterException(
                        "42K0F",
                        "A view or function that is not temporary cannot read the variable "
                                + Names.quote(variable.name()));
            }
        }
    }
}
