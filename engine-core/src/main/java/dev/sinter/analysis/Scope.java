package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.function.FunctionContext;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the names in one clause refer to.
 *
 * @param input the columns of FROM
 * @param layers where a name is looked up, in order, before the enclosing queries
 * @param windows the WINDOW clause
 * @param aggregation where a subquery's aggregate over this query's columns is computed; null if it may have none
 * @param subqueries what the subqueries written in this query resolved to
 * @param resolutions what each written expression resolved to, while that is recorded
 */
record Scope(
        AnalysisContext environment,
        Columns input,
        List<Columns> layers,
        Map<String, WindowDefinition> windows,
        @Nullable Aggregation aggregation,
        Map<Expression, Expression> subqueries,
        @Nullable Map<Expression, Expression> resolutions) {
    static Scope of(AnalysisContext environment, Columns input) {
        return new Scope(environment, input, List.of(input), Map.of(), null, new HashMap<>(), null);
    }

    /** The scope of an expression that has no FROM clause. */
    static Scope of(AnalysisContext environment) {
        return of(environment, new Columns(List.of()));
    }

    ZoneId zone() {
        return environment.zone();
    }

    Dialect dialect() {
        return environment.dialect();
    }

    FunctionContext functionContext() {
        return new FunctionContext(
                dialect(), environment().cancellation(), environment().catalog().currentSchema());
    }

    Scope withLayers(Columns first, Columns second) {
        return new Scope(environment, input, List.of(first, second), windows, aggregation, subqueries, resolutions);
    }

    /** The scope of a lambda's body. */
    Scope withVariables(Columns variables) {
        List<Columns> all = LogicalPlan.concat(List.of(variables), layers);
        return new Scope(environment, input, all, windows, aggregation, subqueries, resolutions);
    }

    /** Adds a layer in which names are looked up last. */
    Scope withLayer(Columns last) {
        return new Scope(
                environment,
                input,
                LogicalPlan.concat(layers, List.of(last)),
                windows,
                aggregation,
                subqueries,
                resolutions);
    }

    Scope withWindows(Map<String, WindowDefinition> named) {
        return new Scope(environment, input, layers, named, aggregation, subqueries, resolutions);
    }

    Scope withAggregation(Aggregation owner) {
        return new Scope(environment, input, layers, windows, owner, subqueries, resolutions);
    }

    /** This scope, noting what each part of an item resolves to, so that the item can be named. */
    Scope recording() {
        return new Scope(environment, input, layers, windows, aggregation, subqueries, new IdentityHashMap<>(8));
    }

    @Nullable
    Expression resolutionOf(Expression written) {
        return resolutions == null ? null : resolutions.get(written);
    }

    /** An aggregate reads the rows of FROM, so inside it their columns come before the select list's. */
    Scope insideAggregate() {
        Scope outer = environment.outer();
        return new Scope(
                outer == null ? environment : environment.inside(outer.insideAggregate()),
                input,
                TreeNode.identical(layers.get(0), input) ? layers : List.of(input, layers.get(0)),
                windows,
                aggregation,
                subqueries,
                resolutions);
    }

    /** The column of a name, or a field inside it, in the innermost query that has one. */
    @Nullable
    Expression find(List<String> name) {
        SinterException noField = null;
        for (Scope scope = this; scope != null; scope = scope.environment.outer()) {
            for (Columns layer : scope.layers) {
                Attribute found = scope.decided(layer, name).find(name);
                if (found != null) {
                    return found;
                }
                for (int length = name.size() - 1; length > 0; length--) {
                    try {
                        Expression member = scope.decided(layer, name.subList(0, length))
                                .findMember(name, length, functionContext());
                        if (member != null) {
                            return member;
                        }
                    } catch (SinterException e) {
                        // A struct without that field does not hide one further out that has it.
                        noField = noField == null ? e : noField;
                        break;
                    }
                }
            }
        }
        if (noField != null) {
            throw noField;
        }
        return null;
    }

    /** Whether a name is a column of this very query, other than by a lateral alias. */
    boolean hasOwnColumn(List<String> name) {
        return layers.stream()
                .anyMatch(layer ->
                        !layer.areLateralAliases() && !layer.matching(name).isEmpty());
    }

    /** Whether a name means an earlier item of the select list. */
    boolean isLateralAlias(List<String> name) {
        for (Columns layer : layers) {
            if (!layer.matching(name).isEmpty()) {
                return layer.areLateralAliases();
            }
        }
        return false;
    }

    /** How many of a name's parts are its column's. The rest are fields. */
    int columnLength(List<String> name) {
        for (Scope scope = this; scope != null; scope = scope.environment.outer()) {
            for (Columns layer : scope.layers) {
                for (int length = name.size(); length > 0; length--) {
                    if (!layer.matching(name.subList(0, length)).isEmpty()) {
                        return length;
                    }
                }
            }
        }
        return name.size();
    }

    /** A name that the select list has twice means the input's column, if there is one. */
    private Columns decided(Columns layer, List<String> name) {
        return layer.matching(name).size() > 1 && input.matching(name).size() == 1 ? input : layer;
    }

    /** The column that an attribute of an analyzed input stands for here. */
    Attribute find(Attribute wanted) {
        for (Scope scope = this; scope != null; scope = scope.environment.outer()) {
            Attribute found = null;
            for (Attribute column : scope.input.all()) {
                if (column.equals(wanted)
                        || environment.inputs().originalOf(column).equals(wanted)) {
                    if (found != null && !found.equals(column)) {
                        throw unattributed("42702", wanted, "is on both sides of a self-join. Give")
                                .named("AMBIGUOUS_COLUMN_REFERENCE", "name", Names.quote(wanted.name()));
                    }
                    found = column;
                }
            }
            if (found != null) {
                return found;
            }
        }
        throw unattributed("42703", wanted, "belongs to another DataFrame. If it is on both sides of a self-join, give")
                .named("CANNOT_RESOLVE_DATAFRAME_COLUMN", "name", Names.quote(wanted.name()));
    }

    /** The error for a name that {@link #find(List)} does not find. */
    SinterException notFound(List<String> name) {
        environment.files().missed(name);
        List<Attribute> candidates = new ArrayList<>();
        for (Scope scope = this; scope != null; scope = scope.environment.outer()) {
            for (Columns layer : scope.layers) {
                candidates.addAll(layer.visible());
            }
        }
        return Columns.notFound(name, candidates);
    }

    private static SinterException unattributed(String sqlState, Attribute column, String problem) {
        return new SinterException(
                sqlState,
                "The column " + Names.quote(column.name()) + " " + problem
                        + " each side an alias, and qualify the column's name with one");
    }
}
