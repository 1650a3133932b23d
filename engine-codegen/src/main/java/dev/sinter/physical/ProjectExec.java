package dev.sinter.physical;

import dev.sinter.codegen.BatchOutput;
import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.plan.Project;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Decoder;
import dev.sinter.vector.dictionary.Dictionary;
import dev.sinter.vectorized.ProjectStep;
import dev.sinter.vectorized.StepContext;
import dev.sinter.volcano.RowIterator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes columns from each row. No alias has the id of an input column. */
public final class ProjectExec extends PhysicalPlan implements CodegenSupport, StepSupport {
    private final List<NamedExpression> columns;
    private final Project.Role role;

    public ProjectExec(List<? extends NamedExpression> columns, PhysicalPlan child) {
        this(columns, child, Project.Role.PLAIN);
    }

    public ProjectExec(List<? extends NamedExpression> columns, PhysicalPlan child, Project.Role role) {
        super(
                List.of(child),
                NamedExpression.attributesOf(columns),
                child.facts().project(columns));
        this.columns = List.copyOf(columns);
        this.role = role;
    }

    public List<NamedExpression> columns() {
        return columns;
    }

    @Override
    public Producer produce(CodegenContext context, Downstream downstream) {
        Downstream.Forward forward = downstream.forward();
        boolean onlyWritten =
                forward != null && forward.whole() && downstream.buffered() && downstream.counting() == null;
        Map<Attribute, Dictionary> dictionaries = onlyWritten ? decodedColumns() : Map.of();
        if (forward != null && !dictionaries.isEmpty()) {
            return produceCodes(context, forward, dictionaries);
        }
        Downstream own = downstream.through(() -> doConsume(context, downstream));
        return produceFrom(child(0), context, own.forwarding(forward(forward, downstream.buffered())));
    }

    /** The output columns that are entries of a dictionary. */
    private Map<Attribute, Dictionary> decodedColumns() {
        Map<Attribute, Dictionary> dictionaries = new HashMap<>();
        for (NamedExpression column : columns) {
            if (column.unaliased() instanceof Call call
                    && call.function() instanceof DictionaryLookup lookup
                    && Decoder.suits(lookup.dictionary())) {
                dictionaries.put(column.toAttribute(), lookup.dictionary());
            }
        }
        return dictionaries;
    }

    /** Writes codes in the place of those columns, which the stage's output then decodes without copying a string. */
    private Producer produceCodes(
            CodegenContext context, Downstream.Forward output, Map<Attribute, Dictionary> dictionaries) {
        List<NamedExpression> coded = new ArrayList<>();
        Map<Attribute, Attribute> replaced = new HashMap<>();
        for (NamedExpression column : columns) {
            NamedExpression kept = dictionaries.containsKey(column.toAttribute())
                    ? new Alias(column.unaliased().child(0), column.name())
                    : column;
            coded.add(kept);
            replaced.put(column.toAttribute(), kept.toAttribute());
        }
        List<Attribute> written = new ArrayList<>();
        for (Attribute column : output.columns()) {
            Dictionary dictionary = dictionaries.get(column);
            if (dictionary != null) {
                BatchOutput.decodeLater(context, output.writer(), written.size(), dictionary);
            }
            written.add(replaced.get(column));
        }
        return new ProjectExec(coded, child(0), role)
                .produce(context, BatchOutput.to(context, output.writer(), written, true));
    }

    /** A column that can fail is evaluated for every row, as Volcano does; any other only where it is needed. */
    private void doConsume(CodegenContext context, Downstream downstream) {
        for (NamedExpression column : columns) {
            if (column instanceof Alias) {
                if (column.canFail() || !column.deterministic()) {
                    context.bind(column.toAttribute(), context.evaluate(column.unaliased()));
                } else {
                    context.bindLazily(column.toAttribute(), column.unaliased());
                }
            }
        }
        downstream.consume();
    }

    private Downstream.@Nullable Forward forward(Downstream.@Nullable Forward above, boolean buffered) {
        Map<Attribute, Attribute> sources = sources();
        boolean computes = !sources.keySet().containsAll(output());
        if (above == null || (computes && !buffered)) {
            return null;
        }
        List<Attribute> wanted = new ArrayList<>();
        for (Attribute column : above.columns()) {
            wanted.add(sources.getOrDefault(column, column));
        }
        return new Downstream.Forward(wanted, above.writer(), above.whole() && !computes);
    }

    /** The input column behind each output column that is not computed. */
    private Map<Attribute, Attribute> sources() {
        Map<Attribute, Attribute> sources = new HashMap<>();
        for (NamedExpression column : columns) {
            if (column.unaliased() instanceof Attribute source) {
                sources.put(column.toAttribute(), source);
            }
        }
        return sources;
    }

    @Override
    public List<Expression> stepExpressions() {
        return List.copyOf(columns);
    }

    @Override
    public BatchIterator steps(WorkerContext worker, StepContext context, Set<Attribute> wanted) {
        @Nullable Expression[] computed = new Expression[columns.size()];
        Set<Attribute> read = new HashSet<>();
        for (int i = 0; i < computed.length; i++) {
            if (wanted.contains(output().get(i)) || columns.get(i).canFail()) {
                computed[i] = columns.get(i).unaliased();
                columns.get(i).addReferences(read);
            }
        }
        BatchIterator input = StepSupport.of(child(0), worker, context, read);
        return new ProjectStep(input, child(0).output(), computed, Expression.typesOf(output()), context);
    }

    @Override
    public RowIterator rows(WorkerContext worker) {
        return project(worker.rows(child(0)), child(0).output(), columns, worker.query());
    }

    /** Expressions over the rows of an iterator that has the given columns. */
    public static RowIterator project(
            RowIterator rows, List<Attribute> from, List<? extends Expression> expressions, QueryContext context) {
        Evaluator[] evaluators = new Evaluator[expressions.size()];
        int passed = 0;
        while (passed < Math.min(evaluators.length, from.size())
                && expressions.get(passed).equals(from.get(passed))) {
            passed++;
        }
        int firstComputed = passed;
        Interpreter interpreter = new Interpreter(from, context);
        for (int i = firstComputed; i < evaluators.length; i++) {
            evaluators[i] = interpreter.bind(expressions.get(i));
        }
        Value[] result = new Value[evaluators.length];
        return new RowIterator.Unary(rows) {
            @Override
            public Value @Nullable [] next() {
                Value[] row = input.next();
                if (row == null) {
                    return null;
                }
                for (int i = 0; i < firstComputed; i++) {
                    if (result[i] != row[i]) {
                        result[i] = row[i];
                    }
                }
                for (int i = firstComputed; i < result.length; i++) {
                    Value value = evaluators[i].evaluate(row);
                    // The holder is seldom another, and storing a reference costs a collector barrier.
                    if (result[i] != value) {
                        result[i] = value;
                    }
                }
                return result;
            }
        };
    }

    @Override
    public Partitioning outputPartitioning() {
        return child(0).outputPartitioning().within(output());
    }

    @Override
    public List<SortOrder> outputOrdering() {
        List<SortOrder> kept = new ArrayList<>();
        for (SortOrder order : child(0).outputOrdering()) {
            Expression column = output().contains(order.key()) ? order.key() : equalOutput(order.key());
            if (column == null) {
                break;
            }
            kept.add(order.withKey(column));
        }
        return kept;
    }

    /** An output column that a join below has made equal to a dropped one, or null. */
    private @Nullable Attribute equalOutput(Expression dropped) {
        for (Attribute column : child(0).outputPartitioning().knownEqualTo(dropped)) {
            if (output().contains(column)) {
                return column;
            }
        }
        return null;
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        for (NamedExpression each : columns) {
            if (!each.deterministic()) {
                // With fewer rows, those that remain would get other draws of a seeded sequence.
                return this;
            }
        }
        Attribute source = sources().get(column);
        return source == null ? this : filterChild(source, filter.below(columns));
    }

    @Override
    public PhysicalPlan clusteredBy(List<Attribute> keys) {
        return withChildren(List.of(child(0).clusteredBy(keys)));
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        return child(0).isUniqueBy(keys);
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new ProjectExec(columns, children.get(0), role);
    }

    @Override
    public String describe() {
        return role.title() + " " + columns;
    }
}
