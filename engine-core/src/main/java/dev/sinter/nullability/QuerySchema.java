package dev.sinter.nullability;

import dev.sinter.SinterException;
import dev.sinter.context.DeepStack;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LateralJoin;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Range;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Sort;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.table.Table;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Metadata;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Derives the schema of an analyzed plan, in one pass from the leaves up. */
public final class QuerySchema {
    private final boolean ansi;
    private final Function<TableRelation, StructType> described;
    private final Map<Attribute, Metadata> given;
    private final IdentityHashMap<LogicalPlan, List<Shape>> known = new IdentityHashMap<>();

    /**
     * @param described a table's columns with their comments
     * @param given the metadata that the application gave to columns
     */
    public QuerySchema(boolean ansi, Function<TableRelation, StructType> described, Map<Attribute, Metadata> given) {
        this.ansi = ansi;
        this.described = described;
        this.given = given;
    }

    public StructType of(LogicalPlan analyzed) {
        List<Field> columns = new ArrayList<>();
        for (Attribute column : analyzed.output()) {
            columns.add(new Field(column.name(), column.type()));
        }
        Shape row = analyzed.resolved() ? Shape.of(shapes(analyzed, null)) : Shape.ANY;
        return (StructType) row.describe(new StructType(columns));
    }

    boolean ansi() {
        return ansi;
    }

    /** One for each column of the output. A subquery finds the enclosing query's columns in {@code outer}. */
    List<Shape> shapes(LogicalPlan plan, @Nullable ExpressionShapes outer) {
        List<Shape> shapes = outer == null ? known.get(plan) : null;
        if (shapes == null) {
            if (plan.needsDeepStack()) {
                return DeepStack.call(() -> shapes(plan, outer));
            }
            shapes = annotated(plan.output(), derive(plan, outer));
            if (outer == null) {
                known.put(plan, shapes);
            }
        }
        return shapes;
    }

    private List<Shape> annotated(List<Attribute> columns, List<Shape> shapes) {
        if (given.isEmpty()) {
            return shapes;
        }
        List<Shape> all = new ArrayList<>(shapes);
        for (int i = 0; i < all.size(); i++) {
            Metadata metadata = given.get(columns.get(i));
            if (metadata != null) {
                all.set(i, all.get(i).with(metadata));
            }
        }
        return all;
    }

    private List<Shape> derive(LogicalPlan plan, @Nullable ExpressionShapes outer) {
        if (plan instanceof Filter
                || plan instanceof Sort
                || plan instanceof Limit
                || plan instanceof Hinted
                || plan instanceof Shared) {
            return shapes(plan.child(0), outer);
        } else if (plan instanceof Project project) {
            return over(plan.child(0), shapes(plan.child(0), outer), outer).of(project.columns());
        } else if (plan instanceof TableRelation relation) {
            return table(relation);
        } else if (plan instanceof LocalRelation local && local.declared() != null) {
            return Shape.declaredBy(local.declared()).parts();
        } else if (plan instanceof LocalRelation local && local.sources() != null) {
            List<Shape> columns = new ArrayList<>();
            for (List<Expression> values : local.sources()) {
                columns.add(new ExpressionShapes(this, null).of(values).stream().reduce(Shape.PRESENT, Shape::or));
            }
            return columns;
        } else if (plan instanceof Range) {
            return List.of(Shape.PRESENT);
        } else if (plan instanceof Aggregate aggregate) {
            return aggregate(aggregate, outer);
        } else if (plan instanceof Window window) {
            List<Shape> input = shapes(plan.child(0), outer);
            return LogicalPlan.concat(input, over(plan.child(0), input, outer).of(window.calls()));
        } else if (plan instanceof Generate generate) {
            return generate(generate, outer);
        } else if (plan instanceof Join join) {
            return join(join, outer);
        } else if (plan instanceof LateralJoin join) {
            List<Shape> left = shapes(join.left(), outer);
            List<Shape> right = shapes(join.right(), over(join.left(), left, outer));
            return LogicalPlan.concat(left, padded(right, join.type().keepsUnmatchedLeft()));
        } else if (plan instanceof Union) {
            List<Shape> all = new ArrayList<>(shapes(plan.child(0), outer));
            for (LogicalPlan input : plan.children().subList(1, plan.children().size())) {
                List<Shape> next = shapes(input, outer);
                for (int i = 0; i < all.size(); i++) {
                    all.set(i, all.get(i).or(next.get(i)));
                }
            }
            return all;
        }
        return Collections.nCopies(plan.output().size(), Shape.ANY);
    }

    private ExpressionShapes over(LogicalPlan input, List<Shape> shapes, @Nullable ExpressionShapes outer) {
        return new ExpressionShapes(this, outer).add(input.output(), shapes);
    }

    /** A table enforces NOT NULL only on its columns, so what their types declare within does not count. */
    private List<Shape> table(TableRelation relation) {
        StructType declared = relation.declared();
        if (declared != null) {
            return Shape.declaredBy(declared).parts();
        }
        List<Shape> shapes = new ArrayList<>();
        Table now = null;
        for (Shape column : Shape.declaredBy(described.apply(relation)).parts()) {
            boolean nullable = column.nullable() || !relation.table().enforcesNotNull();
            if (!nullable) {
                now = now == null ? current(relation) : now;
                nullable = !now.enforcesNotNull()
                        || now.schema().field(shapes.size()).nullable();
            }
            shapes.add(column.or(Shape.ANY).nullable(nullable));
        }
        return shapes;
    }

    /** A query reads the table that has the name by then, which may have lost a constraint. */
    private static Table current(TableRelation relation) {
        try {
            return relation.current(new HashMap<>());
        } catch (SinterException gone) {
            // The query will fail in the same way, and give no rows.
            return relation.table();
        }
    }

    private List<Shape> aggregate(Aggregate aggregate, @Nullable ExpressionShapes outer) {
        LogicalPlan input = aggregate.child(0);
        List<Shape> columns = over(input, shapes(input, outer), outer).of(aggregate.expressions());
        Aggregate.GroupingSets grouping = aggregate.groupingSets();
        if (grouping != null) {
            int[] uses = new int[aggregate.keys().size()];
            for (List<Integer> set : grouping.sets()) {
                set.stream().distinct().forEach(key -> uses[key]++);
            }
            for (int i = 0; i < uses.length; i++) {
                columns.set(i, columns.get(i).orNullIf(uses[i] < grouping.sets().size()));
            }
            columns.add(Shape.PRESENT);
        }
        return columns;
    }

    private List<Shape> generate(Generate generate, @Nullable ExpressionShapes outer) {
        List<Shape> input = shapes(generate.child(0), outer);
        Shape collection = over(generate.child(0), input, outer).of(generate.collection());
        Shape element = collection.part(0);
        List<Shape> added = new ArrayList<>(List.of(Shape.PRESENT));
        if (generate.collection().type() instanceof MapType) {
            added.add(element.nullable(false).with(Metadata.empty()));
            added.add(collection.part(1).with(Metadata.empty()));
        } else if (generate.generated().spreadsFields()) {
            for (int i = 0; i < generate.generated().parts().size(); i++) {
                added.add(element.part(i).orNullIf(element.nullable()));
            }
        } else {
            added.add(element.with(Metadata.empty()));
        }
        return LogicalPlan.concat(input, padded(added, generate.outer()));
    }

    private List<Shape> join(Join join, @Nullable ExpressionShapes outer) {
        List<Shape> left = shapes(join.left(), outer);
        JoinType type = join.type();
        if (type.outputsRight()) {
            return LogicalPlan.concat(
                    padded(left, type.keepsUnmatchedRight()),
                    padded(shapes(join.right(), outer), type.keepsUnmatchedLeft()));
        } else if (type == JoinType.LEFT_SEMI && isIntersection(join)) {
            List<Shape> right = shapes(join.right(), outer);
            List<Shape> both = new ArrayList<>();
            for (int i = 0; i < left.size(); i++) {
                both.add(left.get(i).both(right.get(i)));
            }
            return both;
        }
        return join.exists() == null ? left : LogicalPlan.concat(left, List.of(Shape.PRESENT));
    }

    /** Whether each left column must be the same as the right one at its position, NULL included. */
    private static boolean isIntersection(Join join) {
        List<Attribute> left = join.left().output();
        List<Attribute> right = join.right().output();
        List<Expression> tests = join.condition() instanceof And all ? all.children() : List.of(join.condition());
        boolean same = tests.size() == left.size() && right.size() == left.size();
        for (int i = 0; same && i < left.size(); i++) {
            same = tests.get(i).equals(Comparison.nullSafeEqual(left.get(i), right.get(i)));
        }
        return same;
    }

    private static List<Shape> padded(List<Shape> columns, boolean withNulls) {
        return withNulls ? columns.stream().map(shape -> shape.nullable(true)).toList() : columns;
    }
}
