package dev.sinter;

import dev.sinter.aggregate.FirstLast;
import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import dev.sinter.analysis.unresolved.UnresolvedMember;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.Union;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Combines the rows of two Datasets, and removes the duplicates of one. */
final class SetOperations {
    private SetOperations() {}

    static DataFrame byPosition(SetOperation.Kind kind, boolean all, DataFrame left, DataFrame right) {
        if (kind == SetOperation.Kind.UNION && all && left.plan.size() >= right.plan.size()) {
            // Long chains of unions are common, so the larger side is not walked.
            LogicalPlan union =
                    IncrementalAnalysis.unionAll(left.session.state(), whole(left), Renaming.withNewIds(whole(right)));
            return new DataFrame(left.session, union, left.lineage.derived(left.plan.output(), union.output()));
        }
        return left.deriveByPosition(new SetOperation(kind, all, List.of(whole(left), left.apart(whole(right)))));
    }

    static DataFrame unionByName(DataFrame left, DataFrame right, boolean allowMissing) {
        List<Expression> leftItems = new ArrayList<>();
        List<Expression> rightItems = new ArrayList<>();
        for (Pair pair : align(columnsOf(left), columnsOf(right), allowMissing, 0)) {
            leftItems.add(named(pair.left(), pair.name()));
            rightItems.add(named(pair.right(), pair.name()));
        }
        return byPosition(SetOperation.Kind.UNION, true, projected(left, leftItems), projected(right, rightItems));
    }

    /** One whole row for each different value of the named columns. */
    static DataFrame dropDuplicates(DataFrame frame, List<String> names) {
        Set<Expression> keys = new LinkedHashSet<>();
        for (String name : names) {
            int found = 0;
            for (Attribute column : frame.plan.output()) {
                if (column.name().equalsIgnoreCase(name)) {
                    keys.add(column);
                    found++;
                }
            }
            if (found == 0 && (name.contains(".") || name.contains("`"))) {
                keys.add(frame.bind(frame.col(name).operand()));
            } else if (found == 0) {
                throw new SinterException(
                                "42703",
                                "There is no column " + Names.quote(name)
                                        + Names.suggest(name, List.of(frame.columns())))
                        .named("UNRESOLVED_COLUMN_AMONG_FIELD_NAMES");
            }
        }
        if (keys.isEmpty()) {
            return frame.limit(1);
        }
        List<Expression> items = new ArrayList<>();
        for (Attribute column : frame.plan.output()) {
            items.add(keys.contains(column) ? column : new Alias(FirstLast.ofKeptRow(column), column.name()));
        }
        LogicalPlan groups = frame.analyze(new Select(items, frame.plan).groupBy(GroupBy.of(List.copyOf(keys))));
        List<Attribute> qualified = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            qualified.add(groups.output()
                    .get(i)
                    .withQualifier(frame.plan.output().get(i).qualifier()));
        }
        return deduplicated(frame, frame.analyze(new Project(qualified, groups)));
    }

    static DataFrame distinct(DataFrame frame) {
        if (!frame.plan.resolved()) {
            return frame.derive(new Select(List.of(new Star()), frame.plan).distinct(true));
        }
        return deduplicated(frame, frame.analyze(new Select(frame.plan.output(), frame.plan).distinct(true)));
    }

    private static DataFrame deduplicated(DataFrame frame, LogicalPlan analyzed) {
        LogicalPlan aggregate = analyzed;
        while (aggregate instanceof Project) {
            aggregate = aggregate.child(0);
        }
        return new DataFrame(
                frame.session, analyzed, frame.lineage.deduplicated(frame.plan.output(), analyzed.output(), aggregate));
    }

    /** A named value, with the type that it has before analysis can tell. */
    private record Part(String name, Expression value, DataType type) {}

    private record Pair(String name, Expression left, Expression right) {}

    /** The analyzer merges a union into the one above it, where a cache of it could no longer be found. */
    private static LogicalPlan whole(DataFrame frame) {
        return frame.plan instanceof Union && frame.session.state().caches().holds(frame.plan)
                ? new Project(frame.plan.output(), frame.plan)
                : frame.plan;
    }

    private static DataFrame projected(DataFrame frame, List<Expression> items) {
        return items.equals(frame.plan.output()) ? frame : frame.deriveByPosition(new Select(items, frame.plan));
    }

    private static Expression named(Expression value, String name) {
        return value instanceof Attribute ? value : new Alias(value, name);
    }

    private static List<Part> columnsOf(DataFrame frame) {
        List<Part> parts = new ArrayList<>();
        for (Attribute column : frame.plan.output()) {
            parts.add(new Part(column.name(), column, column.type()));
        }
        return parts;
    }

    private static List<Part> fieldsOf(Expression value, StructType type) {
        List<Part> parts = new ArrayList<>();
        for (Field field : type.fieldList()) {
            parts.add(new Part(field.name(), new UnresolvedMember(value, field.name()), field.type()));
        }
        return parts;
    }

    /** The left side's parts with their partners, and then those that only the right side has. */
    private static List<Pair> align(List<Part> left, List<Part> right, boolean allowMissing, int depth) {
        Map<String, Part> unmatched = byName(right);
        List<Pair> pairs = new ArrayList<>();
        for (Part part : byName(left).values()) {
            Part partner = unmatched.remove(Names.key(part.name()));
            if (partner == null && !allowMissing) {
                throw new SinterException(
                                "42703", "The second Dataset of unionByName has no " + Names.quote(part.name()))
                        .named("UNRESOLVED_COLUMN_AMONG_FIELD_NAMES");
            }
            pairs.add(
                    partner == null
                            ? new Pair(part.name(), part.value(), Literal.nullOf(part.type()))
                            : match(part, partner, allowMissing, depth));
        }
        for (Part extra : unmatched.values()) {
            if (!allowMissing) {
                throw new SinterException(
                        "42826", "The first Dataset of unionByName has no " + Names.quote(extra.name()));
            }
            pairs.add(new Pair(extra.name(), Literal.nullOf(extra.type()), extra.value()));
        }
        return pairs;
    }

    private static Pair match(Part left, Part right, boolean allowMissing, int depth) {
        if (left.type().equals(right.type()) || !holdsStruct(left.type())) {
            return new Pair(left.name(), left.value(), right.value());
        }
        if (left.type() instanceof StructType first && right.type() instanceof StructType second) {
            List<Expression> leftFields = new ArrayList<>();
            List<Expression> rightFields = new ArrayList<>();
            for (Pair field :
                    align(fieldsOf(left.value(), first), fieldsOf(right.value(), second), allowMissing, depth)) {
                leftFields.addAll(List.of(Literal.of(field.name()), field.left()));
                rightFields.addAll(List.of(Literal.of(field.name()), field.right()));
            }
            return new Pair(left.name(), struct(left.value(), leftFields), struct(right.value(), rightFields));
        }
        if (left.type() instanceof ArrayType first && right.type() instanceof ArrayType second) {
            List<String> parameter = List.of("element" + depth);
            Expression element = new UnresolvedAttribute(parameter);
            Pair elements = match(
                    new Part(left.name(), element, first.element()),
                    new Part(left.name(), element, second.element()),
                    allowMissing,
                    depth + 1);
            return new Pair(
                    left.name(),
                    new UnresolvedFunction(
                            "transform", List.of(left.value(), new UnresolvedLambda(parameter, elements.left()))),
                    new UnresolvedFunction(
                            "transform", List.of(right.value(), new UnresolvedLambda(parameter, elements.right()))));
        }
        if (left.type() instanceof MapType && right.type() instanceof MapType) {
            throw new SinterException("0A000", "unionByName of maps that hold different structs is not supported");
        }
        return new Pair(left.name(), left.value(), right.value());
    }

    private static boolean holdsStruct(DataType type) {
        return type instanceof StructType || type.children().stream().anyMatch(SetOperations::holdsStruct);
    }

    private static Expression struct(Expression original, List<Expression> fields) {
        return new UnresolvedFunction(
                "if",
                List.of(
                        new IsNull(original),
                        Literal.nullOf(AtomicType.NULL),
                        new UnresolvedFunction("named_struct", fields)));
    }

    private static Map<String, Part> byName(List<Part> parts) {
        Map<String, Part> found = new LinkedHashMap<>();
        for (Part part : parts) {
            if (found.put(Names.key(part.name()), part) != null) {
                throw new SinterException(
                        "42711", "unionByName cannot match two columns named " + Names.quote(part.name()));
            }
        }
        return found;
    }
}
