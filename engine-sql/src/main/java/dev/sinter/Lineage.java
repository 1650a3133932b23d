package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.command.Provenance;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.Metadata;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The DataFrames that one was made from. In a self-join both sides start with the same attributes, so only the
 * DataFrame that a column was taken from can tell which side is meant. Compared by identity.
 */
final class Lineage {
    private final List<Input> inputs;
    /** The length of the longest way to a source. */
    private final int depth;

    private final Provenance provenance;

    /** The aggregate by which this step drops duplicates, if it does. */
    private @Nullable LogicalPlan deduplication;

    /** What this step and those before it gave to columns. */
    private Map<Attribute, Metadata> metadata = Map.of();

    /** The sides' own keys, which joins on shared names have left out of their results. */
    private List<Attribute> hiddenKeys = List.of();

    /** For a step of a subquery, the columns of each query around it, from the outermost. */
    private List<List<Attribute>> outerColumns = List.of();

    /** An input, and the attributes that stand for its own from here on. */
    private record Input(Lineage lineage, Map<Attribute, Attribute> renamed) {}

    /** A column as it is here, and whether its DataFrame was itself given to a join. */
    private record Match(Attribute attribute, boolean joinedDirectly) {}

    private Lineage(List<Input> inputs) {
        this(inputs, inputs.get(0).lineage().provenance);
    }

    private Lineage(List<Input> inputs, Provenance provenance) {
        this.provenance = provenance;
        this.inputs = inputs;
        int deepest = 0;
        for (Input input : inputs) {
            deepest = Math.max(deepest, input.lineage().depth + 1);
            if (!input.lineage().metadata.isEmpty()) {
                Map<Attribute, Metadata> all = new HashMap<>(metadata);
                input.lineage()
                        .metadata
                        .forEach((column, notes) -> all.put(input.renamed().getOrDefault(column, column), notes));
                metadata = all;
            }
        }
        this.depth = deepest;
        if (!inputs.isEmpty()) {
            hiddenKeys = inputs.get(0).lineage().hiddenKeys;
            outerColumns = inputs.get(0).lineage().outerColumns;
        }
    }

    static Lineage source() {
        return source(Provenance.NONE);
    }

    static Lineage source(Provenance provenance) {
        return new Lineage(List.of(), provenance);
    }

    /** That of the first source, with the analysis of the steps since. */
    Provenance provenance() {
        return provenance;
    }

    /** As {@link #derived()}, by a step whose analysis took so long. */
    Lineage derived(long analysisNanos) {
        return new Lineage(List.of(new Input(this, Map.of())), provenance.analyzedFor(analysisNanos));
    }

    /** The lineage of a DataFrame made from this one. */
    Lineage derived() {
        return new Lineage(List.of(new Input(this, Map.of())));
    }

    /** The lineage of one whose columns stand for this one's by position. */
    Lineage derived(List<Attribute> before, List<Attribute> after) {
        return new Lineage(List.of(new Input(this, byPosition(before, after))));
    }

    /** The lineage of a join, for which the right side's columns may have got new ids. */
    Lineage joined(Lineage right, List<Attribute> before, List<Attribute> after) {
        return new Lineage(List.of(new Input(this, Map.of()), new Input(right, byPosition(before, after))));
    }

    /** Sets the hidden keys of a step that nothing has seen yet. */
    Lineage hiding(List<Attribute> keys) {
        hiddenKeys = keys;
        return this;
    }

    List<Attribute> hiddenKeys() {
        return hiddenKeys;
    }

    /** Makes a step that nothing has seen yet, and those after it, parts of a subquery. */
    Lineage inside(List<List<Attribute>> columns) {
        outerColumns = columns;
        return this;
    }

    List<List<Attribute>> outerColumns() {
        return outerColumns;
    }

    /** Replaces each {@link BoundColumn} by the attribute that it has become, which must be among the visible. Completes what waits for its Dataset. */
    Expression bind(Expression expression, Collection<Attribute> visible, Dataset<?> taker) {
        Expression expanded = expression.transformUp(
                node -> node instanceof UnresolvedFunction call ? BoundStar.expandIn(call) : node);
        return expanded.transformUp(node -> {
            if (node instanceof BoundStar) {
                throw new SinterException(
                        "42000", "A DataFrame's * can stand only in a list of columns or a function's arguments");
            } else if (node instanceof UnresolvedWindow window) {
                return window.mapKeys(key -> bind(key, visible, taker));
            } else if (node instanceof Dataset.Deferred deferred) {
                return deferred.takenBy(taker);
            }
            return node instanceof BoundColumn column ? locate(column, visible) : node;
        });
    }

    private Attribute locate(BoundColumn column, Collection<Attribute> visible) {
        List<Attribute> found = find(column, visible);
        if (found.isEmpty() && !hiddenKeys.isEmpty()) {
            found = find(column, hiddenKeys);
        }
        if (found.isEmpty()) {
            throw new SinterException("42703", "The column `" + column.sql() + "` is not one of this DataFrame's")
                    .named("UNRESOLVED_COLUMN.WITHOUT_SUGGESTION", "objectName", Names.quote(column.sql()));
        }
        if (found.size() > 1) {
            throw new SinterException(
                            "42702",
                            "The column `" + column.sql()
                                    + "` is ambiguous, since both sides of a join come from its DataFrame."
                                    + " Name the sides with alias(\"a\") and alias(\"b\"), and use col(\"a."
                                    + column.sql() + "\")")
                    .named("AMBIGUOUS_COLUMN_REFERENCE", "name", Names.quote(column.sql()));
        }
        return found.get(0);
    }

    /** The visible attributes that a column may mean. */
    List<Attribute> find(BoundColumn column, Collection<Attribute> visible) {
        Set<Attribute> all = new HashSet<>();
        Set<Attribute> direct = new HashSet<>();
        for (Match match : matches(column)) {
            all.add(match.attribute());
            if (match.joinedDirectly()) {
                direct.add(match.attribute());
            }
        }
        // Chosen before looking at what is visible, so that one side never stands in for the other's dropped column.
        Set<Attribute> meant = new HashSet<>(direct.isEmpty() ? all : direct);
        List<Attribute> found = new ArrayList<>();
        for (Attribute attribute : visible) {
            if (meant.remove(attribute)) {
                found.add(attribute);
            }
        }
        // A column of a sibling, such as another filter of the same DataFrame, is the very same attribute.
        Attribute own = column.attribute();
        return all.isEmpty() && visible.contains(own) && !isOnBothSidesOfJoin(own) ? List.of(own) : found;
    }

    /** What a column has become by each way to this step, whether or not it is still there. */
    List<Attribute> successors(BoundColumn column) {
        return matches(column).stream().map(Match::attribute).toList();
    }

    /** As {@link #derived(List, List)}, by an aggregate that keeps any one of the rows that agree. */
    Lineage deduplicated(List<Attribute> before, List<Attribute> after, LogicalPlan aggregate) {
        Lineage step = derived(before, after);
        step.deduplication = aggregate;
        return step;
    }

    /** As {@link #derived()}, by a step that gives some columns metadata. */
    Lineage annotated(Map<Attribute, Metadata> given) {
        Lineage step = derived();
        step.metadata = new HashMap<>(metadata);
        step.metadata.putAll(given);
        return step;
    }

    Map<Attribute, Metadata> metadata() {
        return metadata;
    }

    boolean deduplicatesBy(LogicalPlan node) {
        return stepsFrom(0).stream()
                .anyMatch(step -> step.deduplication != null && TreeNode.identical(step.deduplication, node));
    }

    private boolean isJoin() {
        return inputs.size() > 1;
    }

    private boolean isOnBothSidesOfJoin(Attribute column) {
        for (Lineage step : stepsFrom(0)) {
            if (step.isJoin() && step.inputs.get(1).renamed().containsKey(column)) {
                return true;
            }
        }
        return false;
    }

    /** What a column has become by each way from its DataFrame to this one. */
    private Set<Match> matches(BoundColumn column) {
        Map<Lineage, Set<Match>> found = new HashMap<>();
        found.put(column.owner(), Set.of(new Match(column.attribute(), false)));
        for (Lineage step : stepsFrom(column.owner().depth + 1)) {
            Set<Match> matches = new HashSet<>();
            for (Input input : step.inputs) {
                boolean direct = step.isJoin() && input.lineage().equals(column.owner());
                for (Match match : found.getOrDefault(input.lineage(), Set.of())) {
                    Attribute attribute = input.renamed().getOrDefault(match.attribute(), match.attribute());
                    matches.add(new Match(attribute, direct || match.joinedDirectly()));
                }
            }
            found.put(step, matches);
        }
        return found.getOrDefault(this, Set.of());
    }

    /** This step and those before it that have at least a depth, each once and after its inputs. */
    private List<Lineage> stepsFrom(int leastDepth) {
        List<Lineage> steps = new ArrayList<>(depth >= leastDepth ? List.of(this) : List.of());
        Set<Lineage> seen = new HashSet<>();
        for (int i = 0; i < steps.size(); i++) {
            for (Input input : steps.get(i).inputs) {
                if (input.lineage().depth >= leastDepth && seen.add(input.lineage())) {
                    steps.add(input.lineage());
                }
            }
        }
        steps.sort(Comparator.comparingInt(step -> step.depth));
        return steps;
    }

    private static Map<Attribute, Attribute> byPosition(List<Attribute> before, List<Attribute> after) {
        Map<Attribute, Attribute> renamed = new HashMap<>();
        for (int i = 0; i < before.size(); i++) {
            if (!before.get(i).equals(after.get(i))) {
                renamed.putIfAbsent(before.get(i), after.get(i));
            }
        }
        return renamed;
    }
}
