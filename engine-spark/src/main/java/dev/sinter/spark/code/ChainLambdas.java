package dev.sinter.spark.code;

import dev.sinter.Row;
import dev.sinter.SinterException;
import dev.sinter.encoding.Construction;
import dev.sinter.encoding.Encoding;
import dev.sinter.encoding.FieldRead;
import dev.sinter.encoding.ObjectReader;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.ObjectType;
import dev.sinter.types.StructType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.lang.reflect.RecordComponent;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns each run of typed operators into a generator over columns. Spark evaluates a generator once for each row, even
 * if nothing reads it, and moves no filter across one that is not deterministic.
 *
 * <pre>
 * SerializeFromObject [o2.x]
 *   MapElements g(o1) AS o2                  =>   Project [x]
 *     DeserializeToObject [new T(a, b) AS o1]       Generate chain(a, b) AS [x]
 * </pre>
 *
 * Where a lambda would get the application's own object in one JVM, and columns would lose something of it, such as a
 * decimal's scale, a copy of the object travels in a binary column.
 */
final class ChainLambdas {
    /** A chain in a plan, which only the executors can compute. */
    record ChainFunction(LambdaChain chain) implements ScalarFunction {
        @Override
        public String name() {
            return "lambdas";
        }

        @Override
        public boolean deterministic() {
            return false;
        }

        @Override
        public boolean folds() {
            return false;
        }

        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return Implementation.of(ChainLambdas.class, "elsewhere");
        }
    }

    /**
     * Rows that are the fields of objects.
     *
     * @param input the plan where the objects start. It is made on demand, since many runs are only looked at
     * @param arguments the columns of the input that the first object takes
     * @param fields the position among the encoding's fields of each column of the rows
     */
    private record Run(
            Supplier<LogicalPlan> input,
            List<Expression> arguments,
            LambdaChain.Source source,
            List<Call> lambdas,
            Encoding encoding,
            Map<Attribute, Integer> fields) {
        Run then(Call lambda, Encoding result, Map<Attribute, Integer> columns) {
            return new Run(input, arguments, source, LogicalPlan.concat(lambdas, List.of(lambda)), result, columns);
        }

        Run as(Map<Attribute, Integer> columns) {
            return new Run(input, arguments, source, lambdas, encoding, columns);
        }
    }

    private static final Set<Class<?>> EXACT_IN_COLUMNS = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Character.class,
            String.class,
            UUID.class,
            LocalDate.class,
            Row.class);

    private ChainLambdas() {}

    /** Tells the printer that a chain is not deterministic, and may fail. */
    @SuppressWarnings("DoNotCallSuggester")
    @Scalar(deterministic = false, canFail = true)
    static void elsewhere(Value[] arguments, Value out) {
        throw SinterException.internal("a chain of lambdas for Spark was evaluated by the driver");
    }

    static LogicalPlan apply(LogicalPlan plan) {
        return rewrite(plan, plan.outputSet());
    }

    /** Columns that are not {@code needed} may come out as NULL: reading a field can fail, and costs. */
    private static LogicalPlan rewrite(LogicalPlan plan, Set<Attribute> needed) {
        if (endsInLambda(plan)) {
            Run run = runOf(plan);
            if (run != null) {
                return generate(run, plan.output(), needed, null);
            }
        }
        if (plan instanceof Filter filter && isTyped(filter)) {
            return test(filter, needed);
        }
        LogicalPlan result = plan.mapChildren(child -> rewrite(child, NeededColumns.of(child, plan, needed)));
        return result.subqueries().isEmpty()
                ? result
                : result.transformExpressionsUp(
                        node -> node instanceof SubqueryExpression subquery ? rewrite(subquery) : node);
    }

    private static Expression rewrite(SubqueryExpression subquery) {
        LogicalPlan plan = apply(subquery.plan());
        return TreeNode.identical(plan, subquery.plan()) ? subquery : subquery.withPlan(plan);
    }

    private static boolean endsInLambda(LogicalPlan plan) {
        return plan instanceof Project project
                && (project.role() == Project.Role.SERIALIZE
                        ? !(project.child() instanceof TableRelation)
                        : project.child() instanceof Filter filter && isTyped(filter));
    }

    private static boolean isTyped(Filter filter) {
        return filter.child() instanceof Project below && below.role() == Project.Role.DESERIALIZE;
    }

    /** Null if the plan's rows are not objects that a lambda above would be handed as they are. */
    private static @Nullable Run runOf(LogicalPlan plan) {
        if (plan instanceof Filter filter) {
            return isTyped(filter) ? typedFilter(filter) : columnFilter(filter);
        }
        if (!(plan instanceof Project project)) {
            return null;
        }
        if (project.role() == Project.Role.SERIALIZE) {
            return serialized(project);
        }
        for (NamedExpression column : project.columns()) {
            if (!(column.unaliased() instanceof Attribute)) {
                return null;
            }
        }
        Run run = project.role() == Project.Role.PLAIN ? runOf(project.child()) : null;
        if (run == null) {
            return null;
        }
        Map<Attribute, Integer> fields = new LinkedHashMap<>();
        for (NamedExpression column : project.columns()) {
            fields.put(column.toAttribute(), Objects.requireNonNull(run.fields().get(column.unaliased())));
        }
        return run.as(fields);
    }

    private static @Nullable Run serialized(Project project) {
        Map<Attribute, Integer> fields = new LinkedHashMap<>();
        Encoding encoding = null;
        for (NamedExpression column : project.columns()) {
            FieldRead read = (FieldRead) ((Call) column.unaliased()).function();
            fields.put(column.toAttribute(), read.index());
            encoding = read.encoding();
        }
        if (project.child() instanceof TableRelation collection) {
            if (encoding == null || isExactInColumns(encoding.javaClass())) {
                return null;
            }
            Alias copy = new Alias(LambdaChain.copyOf(collection.output().get(0), encoding), "object");
            return fromCopies(
                    () -> new Project(List.of(copy), collection, Project.Role.SERIALIZE),
                    copy.toAttribute(),
                    encoding,
                    fields);
        }
        Project map = (Project) (project.child() instanceof Generate each ? each.child() : project.child());
        Call lambda = (Call) map.columns().get(0).unaliased();
        Project objects = (Project) map.child();
        Run run = handedTo(objects);
        Encoding result = (Encoding) lambda.implementation().prepared().get(1);
        return (run == null ? fromColumns(objects, () -> apply(objects.child())) : run).then(lambda, result, fields);
    }

    private static @Nullable Run typedFilter(Filter filter) {
        Run run = handedTo((Project) filter.child());
        return run == null ? null : run.then((Call) filter.condition(), run.encoding(), run.fields());
    }

    /** Spark tests the condition, on columns beside which the objects travel. */
    private static @Nullable Run columnFilter(Filter filter) {
        Run run = filter.subqueries().isEmpty() ? runOf(filter.child()) : null;
        if (run == null || isExactInColumns(run.encoding().javaClass())) {
            return null;
        }
        Attribute copy = new Attribute("object", AtomicType.BINARY);
        return fromCopies(
                () -> filter.withChildren(List.of(generate(run, filter.child().output(), filter.references(), copy))),
                copy,
                run.encoding(),
                run.fields());
    }

    /** The run whose objects a deserialization would only make again, if there is one. */
    private static @Nullable Run handedTo(Project objects) {
        Call made = construction(objects);
        Encoding wanted = ((Construction) made.function()).encoding();
        Run run = runOf(objects.child());
        if (run == null
                || !run.encoding().equals(wanted)
                || made.children().size() != wanted.fields().size()) {
            return null;
        }
        for (int i = 0; i < made.children().size(); i++) {
            if (!Integer.valueOf(i).equals(run.fields().get(made.child(i)))) {
                return null;
            }
        }
        return run;
    }

    private static Call construction(Project objects) {
        for (NamedExpression column : objects.columns()) {
            if (column.type() instanceof ObjectType) {
                return (Call) column.unaliased();
            }
        }
        throw SinterException.internal("a deserialization makes no object");
    }

    private static Run fromColumns(Project objects, Supplier<LogicalPlan> input) {
        Call made = construction(objects);
        Construction construction = (Construction) made.function();
        ObjectReader reader = construction.reader();
        LambdaChain.Source source =
                new LambdaChain.Source(construction.encoding().recipe(), reader.fields(), reader.zone());
        return new Run(input, made.children(), source, List.of(), construction.encoding(), Map.of());
    }

    private static Run fromCopies(
            Supplier<LogicalPlan> input, Attribute copy, Encoding encoding, Map<Attribute, Integer> fields) {
        LambdaChain.Source source = new LambdaChain.Source(encoding.recipe(), null, ZoneOffset.UTC);
        return new Run(input, List.of(copy), source, List.of(), encoding, fields);
    }

    /** A lambda that tests an object which is made for it alone, and so leaves the row's columns as they are. */
    private static LogicalPlan test(Filter filter, Set<Attribute> needed) {
        Project objects = (Project) filter.child();
        Set<Attribute> below = new HashSet<>(needed);
        construction(objects).addReferences(below);
        Run run = fromColumns(objects, () -> rewrite(objects.child(), below));
        return chain(run.then((Call) filter.condition(), run.encoding(), Map.of()), List.of(), List.of());
    }

    /** The rows of a run, with a copy of each object if an attribute is given for it. */
    private static LogicalPlan generate(
            Run run, List<Attribute> output, Set<Attribute> needed, @Nullable Attribute copy) {
        List<Attribute> parts = new ArrayList<>();
        List<Integer> positions = new ArrayList<>();
        List<NamedExpression> columns = new ArrayList<>();
        for (Attribute column : output) {
            if (needed.contains(column) && !parts.contains(column)) {
                parts.add(column);
                positions.add(Objects.requireNonNull(run.fields().get(column)));
            }
            columns.add(needed.contains(column) ? column : column.defineAs(Literal.nullOf(column.type())));
        }
        if (copy != null) {
            parts.add(copy);
            positions.add(LambdaChain.WHOLE);
            columns.add(copy);
        }
        return new Project(columns, chain(run, parts, positions));
    }

    private static LogicalPlan chain(Run run, List<Attribute> wanted, List<Integer> positions) {
        List<Attribute> parts = wanted.isEmpty() ? List.of(new Attribute("row", AtomicType.BOOLEAN)) : wanted;
        List<Field> fields = new ArrayList<>();
        for (Attribute part : parts) {
            fields.add(new Field("c" + fields.size(), part.type()));
        }
        List<SerializedClosure<LambdaChain.Step>> steps = new ArrayList<>();
        for (Call lambda : run.lambdas()) {
            LambdaChain.Step step = LambdaChain.Step.of(lambda);
            steps.add(new SerializedClosure<>(step.code().description(), LambdaChain.Step.class, step));
        }
        LambdaChain chain = new LambdaChain(
                new SerializedClosure<>("a lambda", LambdaChain.Source.class, run.source()),
                steps,
                new SerializedClosure<>(
                        "a lambda",
                        LambdaChain.Results.class,
                        new LambdaChain.Results(run.encoding().recipe(), positions)));
        Call rows = new Call(new ChainFunction(chain), run.arguments(), new ArrayType(new StructType(fields)));
        Generate.Generated generated = new Generate.Generated(new Attribute("pos", AtomicType.INT), parts, true);
        return new Generate(rows, generated, Literal.TRUE, false, run.input().get());
    }

    /** Whether an object that is made again from its columns cannot be told from the first. */
    private static boolean isExactInColumns(Class<?> type) {
        if (!type.isRecord()) {
            return type.isPrimitive() || type.isEnum() || EXACT_IN_COLUMNS.contains(type);
        }
        for (RecordComponent component : type.getRecordComponents()) {
            if (!isExactInColumns(component.getType())) {
                return false;
            }
        }
        return true;
    }
}
