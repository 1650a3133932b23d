package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.function.FunctionContext;
import dev.sinter.function.collection.StructFunctions;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The columns that names can refer to. A hidden one is left out of {@code *}, and is found only if no other is. */
final class Columns {
    /** An index costs as much as this many searches without it. */
    private static final int UNINDEXED_LOOKUPS = 8;

    private static final String AMBIGUOUS_ALIAS = "42702";

    private final List<Attribute> visible = new ArrayList<>();
    private final List<Attribute> hidden;
    private final Map<String, List<Attribute>> byName = new HashMap<>();
    private final String ambiguityState;
    private int indexed;
    private int lookups;

    private Columns(List<Attribute> visible, List<Attribute> hidden, String ambiguityState) {
        this.visible.addAll(visible);
        this.hidden = hidden;
        this.ambiguityState = ambiguityState;
    }

    Columns(List<Attribute> visible, List<Attribute> hidden) {
        this(visible, hidden, "42704");
    }

    Columns(List<Attribute> visible) {
        this(visible, List.of());
    }

    /** No lateral column aliases yet. Spark gives their ambiguity a SQLSTATE of its own. */
    static Columns ofLateralAliases() {
        return new Columns(List.of(), List.of(), AMBIGUOUS_ALIAS);
    }

    boolean areLateralAliases() {
        return ambiguityState.equals(AMBIGUOUS_ALIAS);
    }

    List<Attribute> visible() {
        return visible;
    }

    List<Attribute> hidden() {
        return hidden;
    }

    /** The hidden columns that describe files. Unlike the keys of a USING join, they outlast a SELECT and an alias. */
    List<Attribute> metadata() {
        if (hidden.isEmpty()) {
            return hidden;
        }
        List<Attribute> metadata = new ArrayList<>(hidden);
        metadata.removeIf(column -> !isMetadata(column.name()));
        return metadata;
    }

    /** The name gets further underscores where a table has a column of its own that is called so. */
    static boolean isMetadata(String name) {
        return name.startsWith("_") && name.matches("(?i)_+metadata");
    }

    List<Attribute> all() {
        return LogicalPlan.concat(hidden, visible);
    }

    void add(Attribute column) {
        visible.add(column);
    }

    /** The different columns that a name could mean. */
    List<Attribute> matching(List<String> name) {
        if (lookups++ < UNINDEXED_LOOKUPS) {
            List<Attribute> found = matching(visible, name);
            return found.isEmpty() ? matching(hidden, name) : found;
        }
        for (; indexed < visible.size(); indexed++) {
            Attribute column = visible.get(indexed);
            byName.computeIfAbsent(Names.key(column.name()), key -> new ArrayList<>(1))
                    .add(column);
        }
        String key = Names.key(name.get(name.size() - 1));
        List<Attribute> found = matching(byName.getOrDefault(key, List.of()), name);
        return found.isEmpty() ? matching(hidden, name) : found;
    }

    /** The one column of a name, or null if there is none. */
    @Nullable
    Attribute find(List<String> name) {
        List<Attribute> found = matching(name);
        if (found.size() > 1) {
            StringJoiner candidates = new StringJoiner(" or ");
            for (Attribute column : found) {
                candidates.add(Names.quote(fullName(column)));
            }
            throw new SinterException(
                            ambiguityState,
                            "The name " + Names.quote(name) + " is ambiguous: it could be " + candidates)
                    .named(
                            areLateralAliases() ? "AMBIGUOUS_LATERAL_COLUMN_ALIAS" : "AMBIGUOUS_REFERENCE",
                            "name",
                            Names.quote(name),
                            "referenceNames",
                            "[" + candidates + "]");
        }
        return found.isEmpty() ? null : found.get(0);
    }

    /** A name whose first {@code length} parts are a column's, and the rest fields; null if there is no such column. */
    @Nullable
    Expression findMember(List<String> name, int length, FunctionContext context) {
        List<String> prefix = name.subList(0, length);
        for (Attribute column : matching(prefix)) {
            if (column.type().layout() == Layout.NESTED || column.type() == AtomicType.NULL) {
                Expression value = Objects.requireNonNull(find(prefix));
                for (String field : name.subList(length, name.size())) {
                    value = StructFunctions.member(value, field, context);
                }
                return value;
            }
        }
        return null;
    }

    /** The error for a name that none of the candidates has. */
    static SinterException notFound(List<String> name, List<Attribute> candidates) {
        if (name.contains("_metadata")) {
            return missing(
                    name,
                    ". Only files have `_metadata`, and it is not seen through a view, a CTE, a cache or an aggregate",
                    List.of());
        }
        String last = name.get(name.size() - 1);
        List<String> names = new ArrayList<>();
        for (Attribute column : candidates) {
            if (column.name().equalsIgnoreCase(last)) {
                return missing(name, ". Did you mean " + Names.quote(fullName(column)) + "?", List.of(column.name()));
            }
            names.add(column.name());
        }
        List<String> nearest = Names.nearest(last, names);
        return missing(name, Names.didYouMean(nearest), nearest.isEmpty() ? names : nearest);
    }

    private static SinterException missing(List<String> name, String hint, List<String> proposal) {
        String quoted = Names.quote(name);
        SinterException failure = new SinterException("42703", "There is no column " + quoted + hint);
        return proposal.isEmpty()
                ? failure.named("UNRESOLVED_COLUMN.WITHOUT_SUGGESTION", "objectName", quoted)
                : failure.named(
                        "UNRESOLVED_COLUMN.WITH_SUGGESTION", "objectName", quoted, "proposal", Names.list(proposal));
    }

    private static List<Attribute> matching(List<Attribute> columns, List<String> name) {
        List<String> qualifier = name.subList(0, name.size() - 1);
        String last = name.get(name.size() - 1);
        List<Attribute> found = new ArrayList<>(1);
        for (int i = 0, count = columns.size(); i < count; i++) {
            Attribute column = columns.get(i);
            String own = column.name();
            if (own.length() == last.length()
                    && (own.equals(last)
                            || (own.equalsIgnoreCase(last) && Names.key(own).equals(Names.key(last))))
                    && Names.endsWith(column.qualifier(), qualifier)
                    && !found.contains(column)) {
                found.add(column);
            }
        }
        return found;
    }

    private static List<String> fullName(Attribute column) {
        List<String> qualifier = column.qualifier();
        String table = qualifier.isEmpty() ? SubqueryAlias.ANONYMOUS : qualifier.get(qualifier.size() - 1);
        return table.equals(SubqueryAlias.ANONYMOUS) ? List.of(column.name()) : List.of(table, column.name());
    }
}
