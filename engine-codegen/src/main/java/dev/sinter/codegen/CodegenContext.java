package dev.sinter.codegen;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.runtime.Operator;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.types.Layout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The class that is being generated for one stage: its fields, its references, and the method being written. */
public final class CodegenContext {
    /** The output columns that the current loop need not write, since the source's vectors are handed on. */
    final BitSet carried = new BitSet();

    private final StageSource source = new StageSource();
    private final List<Function<WorkerContext, ?>> references = new ArrayList<>();
    private final Map<String, Integer> names = new HashMap<>();
    private final ExpressionGenerator expressions = new ExpressionGenerator(this);
    private final List<String> initialization = new ArrayList<>();

    private final Predicate<Operator> spilled;
    private final Cancellation cancellation;
    private final @Nullable OperatorTracker tracker;

    private List<String> prologue = new ArrayList<>();
    private List<String> epilogue = new ArrayList<>();
    private List<String> statements = new ArrayList<>();
    private BlockScope scope = new BlockScope(null);

    /** {@code observed} is the stage's top operator if rows are to be counted, and otherwise null. */
    CodegenContext(Predicate<Operator> spilled, @Nullable Operator observed, Cancellation cancellation) {
        this.tracker = observed == null ? null : new OperatorTracker(this, observed);
        this.cancellation = cancellation;
        this.spilled = spilled;
    }

    /** Whether a join has been prepared already, and has spilled. */
    public boolean hasSpilled(Operator join) {
        return spilled.test(join);
    }

    /** The code that gives an operator's rows, which are counted if the query is observed. */
    public Producer produce(Operator operator, Downstream downstream) {
        return tracker == null
                ? fuseOrRead(operator, downstream)
                : tracker.produce(operator, downstream, counted -> fuseOrRead(operator, counted));
    }

    /** The operator's own code if it can be fused, and otherwise a loop over its batches. */
    private Producer fuseOrRead(Operator operator, Downstream downstream) {
        return operator instanceof CodegenSupport fused
                ? fused.produce(this, downstream)
                : new BatchLoop(this, operator.output(), operator.facts(), downstream)
                        .over("input", worker -> worker.timedBatches(operator));
    }

    /** The code that an operator writes when it counts its rows by itself. */
    public Producer produceUncounted(Operator operator, Downstream downstream, Function<Downstream, Producer> code) {
        return tracker == null ? code.apply(downstream) : tracker.uncounted(operator, downstream, code);
    }

    /** Says that a local, declared before the loop, grows by one each time that the current block runs. */
    public void incrementsHere(String local) {
        if (tracker != null) {
            tracker.incrementsHere(local);
        }
    }

    /** A name that nothing else in the class has. The hint is a constant of the generator, never users' text. */
    public String name(String hint) {
        return hint + "_" + (names.merge(hint, 1, Integer::sum) - 1);
    }

    /** The name by which the source refers to a class. */
    public String type(Class<?> type) {
        return source.nameOf(type);
    }

    /** A field of the worker's instance. */
    public String field(Class<?> type, String hint, String initialValue) {
        String name = name(hint);
        source.addField(type(type), name);
        initialization.add(name + " = " + initialValue + ";");
        return name;
    }

    /** A field for an object that is not source code. The factory runs for each worker, which closes it if it can. */
    public String reference(Class<?> type, String hint, Function<WorkerContext, ?> factory) {
        return field(type, hint, referenceAs(type, factory));
    }

    /** An expression, for a field's initial value, that gives what the factory makes. */
    public String referenceAs(Class<?> type, Function<WorkerContext, ?> factory) {
        references.add(factory);
        return "((" + type(type) + ") references[" + (references.size() - 1) + "])";
    }

    /** Adds a method without parameters, and returns a call of it. No row is in scope at its start. */
    public String method(String returnType, String hint, Runnable body) {
        String name = name(hint);
        define(returnType, name, body);
        return name + "()";
    }

    /** Adds a method under the given name. */
    void define(String returnType, String name, Runnable body) {
        List<String> outerPrologue = prologue;
        List<String> outerEpilogue = epilogue;
        List<String> outerStatements = statements;
        BlockScope outerScope = scope;
        prologue = new ArrayList<>();
        epilogue = new ArrayList<>();
        statements = new ArrayList<>();
        scope = new BlockScope(null);
        body.run();
        prologue.addAll(statements);
        prologue.addAll(epilogue);
        source.addMethod(returnType, name, prologue);
        prologue = outerPrologue;
        epilogue = outerEpilogue;
        statements = outerStatements;
        scope = outerScope;
    }

    /** Emits statements at the start of the current method, before its loop. */
    public <R> R beforeLoop(Supplier<R> emit) {
        List<String> body = statements;
        statements = prologue;
        R result = emit.get();
        statements = body;
        return result;
    }

    /** What the current loop goes through, or null if it takes only some rows of each batch. */
    public @Nullable LoopInput loopInput() {
        return scope.loop;
    }

    /** Emits statements at the end of the current method, after its loop. */
    public void afterLoop(Runnable emit) {
        List<String> body = statements;
        statements = epilogue;
        emit.run();
        statements = body;
    }

    public Template code(String template) {
        return new Template(this, template);
    }

    /** Emits one statement, or one line that opens or closes braces. */
    public void line(String line) {
        if (line.startsWith("}")) {
            scope = scope.outer();
        }
        if (line.endsWith("{")) {
            scope = new BlockScope(scope);
        }
        statements.add(tracker == null ? line : tracker.signed(line));
        if (statements.size() % 256 == 0) {
            cancellation.check();
        }
    }

    void lines(String text) {
        if (text.indexOf('\n') < 0) {
            if (!text.isEmpty()) {
                line(text);
            }
            return;
        }
        for (String line : text.split("\n", -1)) {
            if (!line.isBlank()) {
                line(line.strip());
            }
        }
    }

    /** Emits statements that run only if a Java condition holds. */
    public void when(String condition, Runnable body) {
        if (condition.equals("true")) {
            body.run();
        } else {
            line("if (" + condition + ") {");
            body.run();
            line("}");
        }
    }

    /** Declares a local, and returns its name. */
    public String local(Class<?> type, String hint, String initialValue) {
        String name = name(hint);
        line(type(type) + " " + name + " = " + initialValue + ";");
        return name;
    }

    /** Declares locals that start as a copy of a value. */
    public Variable copy(Variable value, String hint) {
        String isNull = value.nullable() ? local(boolean.class, hint + "IsNull", value.isNull()) : Variable.NEVER;
        List<Class<?>> types = Variable.javaTypes(value.layout());
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            parts.add(local(types.get(i), hint, value.parts().get(i)));
        }
        return new Variable(value.layout(), isNull, parts);
    }

    /** Declares locals for a value that is assigned later, and until then is NULL if it can be. */
    public Variable declare(Layout layout, boolean nullable) {
        Variable empty = Variable.nullOf(layout);
        return copy(nullable ? empty : empty.notNull(), "value");
    }

    public void assign(Variable target, Variable value) {
        if (target.nullable()) {
            line(target.isNull() + " = " + value.isNull() + ";");
        }
        for (int i = 0; i < target.parts().size(); i++) {
            line(target.parts().get(i) + " = " + value.parts().get(i) + ";");
        }
    }

    /** Gives a column of the current row its value. */
    public void bind(Attribute column, Variable value) {
        scope.remember(column, value);
    }

    /** Says how to load a column of the current row, which is done where it is first used, if at all. */
    public void bindLazily(Attribute column, Supplier<Variable> load) {
        defer(column, load, false);
    }

    /** Says that a column stands for an expression, which is evaluated where it is first used, if at all. */
    public void bindLazily(Attribute column, Expression definition) {
        defer(column, () -> evaluate(definition), true);
    }

    private void defer(Attribute column, Supplier<Variable> emit, boolean computed) {
        scope.defer(column, new BlockScope.Deferred(tracker == null ? emit : tracker.deferred(emit), computed));
    }

    /** Emits whatever code an expression over the current row still needs. */
    public Variable evaluate(Expression expression) {
        return expressions.evaluate(expression);
    }

    /** Emits statements that run only for rows for which a condition is true. */
    public void filter(Expression condition, Runnable body) {
        expressions.filter(condition, body);
    }

    @Nullable
    OperatorTracker tracker() {
        return tracker;
    }

    BlockScope scope() {
        return scope;
    }

    List<Function<WorkerContext, ?>> references() {
        return references;
    }

    /** Ends the class with the method that sets its fields. */
    StageSource finish() {
        source.addMethod("void", "init", initialization);
        return source;
    }
}
