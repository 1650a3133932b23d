package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.context.Cancellation;
import dev.sinter.datetime.Times;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CurrentTime;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.CustomFunction;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.interpreter.QueryEvaluationContext;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Conditions that every row which a statement adds to a table must meet: its enforced CHECK constraints, above all. */
public final class RowChecks {
    static final RowChecks NONE = new RowChecks(List.of());

    /** A filter over no rows, and what to say of a row that it refuses. */
    private record Check(Filter filter, boolean takesNull, String sqlState, String subject) {}

    private final List<Check> checks;

    private RowChecks(List<Check> checks) {
        this.checks = checks;
    }

    /** The CHECK constraints of a table. As in Delta Lake, NULL breaks those of its tables, and no others. */
    public static RowChecks of(
            Table table, TableDefinition definition, Environment session, Cancellation cancellation) {
        RowChecks all = NONE;
        for (Map.Entry<String, String> own : table.checks().entrySet()) {
            all = all.and(constraint(own.getKey(), own.getValue(), false, table.schema(), session, cancellation));
        }
        return all.and(declared(definition, table.schema(), session, cancellation));
    }

    /** The enforced CHECK constraints in a definition, after refusing any that is no fixed test of one row. */
    static RowChecks declared(
            TableDefinition definition, Schema schema, Environment session, Cancellation cancellation) {
        RowChecks all = NONE;
        for (TableDefinition.Constraint each : definition.constraints()) {
            if (each.kind() == TableDefinition.Constraint.Kind.CHECK && each.isEnforced()) {
                boolean takesNull = !"delta".equals(definition.storage().provider());
                all = all.and(constraint(each.name(), each.condition(), takesNull, schema, session, cancellation));
            }
        }
        return all;
    }

    /** One CHECK constraint, from the text of its condition. */
    static RowChecks constraint(
            @Nullable String name,
            String sql,
            boolean takesNull,
            Schema schema,
            Environment session,
            Cancellation cancellation) {
        String subject = (name == null ? "" : "the constraint " + Names.quote(name) + ", ") + "CHECK (" + sql + ")";
        Expression written = session.parseExpression(sql);
        DefaultValues.refuseRoutines(written, "in a CHECK constraint", session);
        long reads = session.catalog().variableReads();
        Filter filter = analyze(written, schema, List.of(), session, cancellation);
        if (filter == null
                || !filter.deterministic()
                || CustomFunction.runsUserCode(filter.condition())
                || session.catalog().variableReads() != reads) {
            throw new SinterException(
                    "42621", "CHECK (" + sql + ") must be deterministic, and use only its row and built-in functions");
        }
        return new RowChecks(List.of(new Check(filter, takesNull, "23001", subject)));
    }

    /** Delta Lake refuses rows that the same REPLACE WHERE would not replace the next time. */
    static RowChecks replacing(
            Expression condition,
            Schema schema,
            List<String> qualifier,
            Environment session,
            Cancellation cancellation) {
        Filter filter = analyze(condition, schema, qualifier, session, cancellation);
        if (filter == null) {
            throw SinterException.unsupported("a subquery in the REPLACE WHERE of a Delta table")
                    .at(condition.origin());
        }
        return new RowChecks(List.of(new Check(filter, false, "44000", "the condition of REPLACE WHERE")));
    }

    /** Null if the condition reads more than its row. */
    private static @Nullable Filter analyze(
            Expression condition,
            Schema schema,
            List<String> qualifier,
            Environment session,
            Cancellation cancellation) {
        List<Attribute> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            columns.add(new Attribute(Attribute.newId(), field.name(), field.type(), qualifier, field.limit()));
        }
        return session.analyzer(cancellation).analyze(new UnresolvedFilter(condition, LocalRelation.empty(columns)))
                                instanceof Filter filter
                        && filter.child() instanceof LocalRelation
                        && filter.subqueries().isEmpty()
                ? filter
                : null;
    }

    RowChecks and(RowChecks others) {
        return others.checks.isEmpty() ? this : new RowChecks(LogicalPlan.concat(checks, others.checks));
    }

    /** A writer of rows, or a {@link Table#changer changer} that may append some, which refuses those that fail. */
    public TableWriter before(TableWriter writer) {
        return checks.isEmpty() ? writer : new GatedWriter(writer, new Checking());
    }

    /** Refuses a table in which some row fails already. */
    void verify(Table table, Environment session, Cancellation cancellation) {
        session.read(TableRelation.of("checked", table), newTest(Times.now(), cancellation), cancellation);
    }

    private Consumer<ColumnarBatch> newTest(long now, Cancellation cancellation) {
        List<Tester> testers = new ArrayList<>();
        for (Check check : checks) {
            testers.add(new Tester(check, CurrentTime.readIn(check.filter().condition(), now), cancellation));
        }
        return batch -> testers.forEach(tester -> tester.test(batch));
    }

    private final class Checking implements GatedWriter.Gate {
        private final long now = Times.now();
        private Cancellation cancellation = new Cancellation();

        @Override
        public void begin(QueryContext context) {
            cancellation = context.cancellation();
        }

        @Override
        public UnaryOperator<ColumnarBatch> newLane() {
            Consumer<ColumnarBatch> test = newTest(now, cancellation);
            return batch -> {
                test.accept(batch);
                return batch;
            };
        }
    }

    /** One worker's test of one condition. */
    private static final class Tester {
        private final Check check;
        private final List<Attribute> read;
        private final int[] ordinals;
        private final Value[] cells;
        private final Evaluator evaluator;

        Tester(Check check, Expression condition, Cancellation cancellation) {
            this.check = check;
            read = new ArrayList<>(check.filter().output());
            read.retainAll(condition.references());
            ordinals = read.stream().mapToInt(check.filter().output()::indexOf).toArray();
            cells = Value.row(ordinals.length);
            evaluator = new Interpreter(read, new QueryEvaluationContext(cancellation)).bind(condition);
        }

        void test(ColumnarBatch batch) {
            boolean areChanges = batch.columns.length > check.filter().output().size();
            boolean[] appends = areChanges ? ((BooleanVector) batch.columns[batch.columns.length - 1]).values : null;
            for (int row = 0; row < batch.size; row++) {
                if (appends != null && !appends[row]) {
                    continue;
                }
                for (int i = 0; i < cells.length; i++) {
                    batch.columns[ordinals[i]].read(row, cells[i]);
                }
                Value result = evaluator.evaluate(cells);
                if (result.isNull ? !check.takesNull() : result.low == 0) {
                    throw failure();
                }
            }
        }

        private SinterException failure() {
            StringJoiner values = new StringJoiner(", ", " with ", "").setEmptyValue("");
            for (int i = 0; i < cells.length; i++) {
                String value = new Literal(cells[i], read.get(i).type()).toString();
                values.add(
                        read.get(i).name() + " = " + (value.length() > 100 ? value.substring(0, 100) + "..." : value));
            }
            return new SinterException(check.sqlState(), "A row" + values + " does not meet " + check.subject());
        }
    }
}
