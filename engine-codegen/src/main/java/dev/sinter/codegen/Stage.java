package dev.sinter.codegen;

import dev.sinter.SinterException;
import dev.sinter.compiler.ClassCache;
import dev.sinter.compiler.CompiledClass;
import dev.sinter.context.Cancellation;
import dev.sinter.context.QueryContext;
import dev.sinter.execution.Execution;
import dev.sinter.expression.Expression;
import dev.sinter.metrics.OperatorMetrics.LineRange;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.BatchWriter;
import dev.sinter.runtime.BufferedRowIterator;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The generated code of one fused stage, compiled unless the stage has fallen back. */
public final class Stage {
    /**
     * Generated source has three or more characters for each byte of bytecode as a rule, so this many characters for
     * each byte of the limit leave a margin. If they do not, the second try has far shorter methods.
     */
    private static final double[] CHARS_PER_BYTE = {1.5, 0.4};

    /** A stage whose input is too small to repay compiling. It has no code. */
    public static final Stage INTERPRETED = new Stage(List.of(), List.of(), Code.NONE, null, null, new StageCost());

    /** A source, and the lines of it that each operator wrote, which are known only if the query is observed. */
    private record Code(String text, Map<PhysicalPlan, List<LineRange>> lines) {
        static final Code NONE = new Code("", Map.of());
    }

    private final List<Function<Execution, ?>> references;
    private final List<DataType> types;
    private final Code code;
    private final StageCost cost;
    private final @Nullable CompiledClass compiled;
    private final @Nullable String fallbackReason;

    private Stage(
            List<Function<Execution, ?>> references,
            List<DataType> types,
            Code code,
            @Nullable CompiledClass compiled,
            @Nullable String fallbackReason,
            StageCost cost) {
        this.references = references;
        this.types = types;
        this.code = code;
        this.cost = cost;
        this.compiled = compiled;
        this.fallbackReason = fallbackReason;
    }

    /** Generates and compiles the stage that ends in an operator. A failure becomes the {@link #fallbackReason()}. */
    public static Stage compile(
            int id,
            PhysicalPlan top,
            boolean observed,
            ClassCache cache,
            int methodLimit,
            Predicate<PhysicalPlan> reshaped,
            Cancellation cancellation) {
        StageCost cost = new StageCost();
        CodegenContext context = new CodegenContext(reshaped, observed ? top : null, cancellation);
        OperatorTracker tracker = context.tracker();
        List<DataType> types = Expression.typesOf(top.output());
        Code code = Code.NONE;
        try {
            StageSource source = generate(context, top);
            CompiledClass compiled = null;
            for (double chars : CHARS_PER_BYTE) {
                List<String> lines =
                        source.render(ClassCache.CLASS_NAME, (int) Math.max(100, methodLimit * chars), tracker);
                code = new Code(String.join("\n", lines), tracker == null ? Map.of() : tracker.rangesIn(lines));
                cost.generated();
                CompiledClass cached = cache.find(code.text());
                try {
                    compiled = cached != null ? cached : cache.compile(code.text(), id, cancellation);
                } finally {
                    cost.compiled(cached != null);
                }
                if (compiled.largestMethod() <= methodLimit) {
                    return new Stage(context.references(), types, code, compiled, null, cost);
                }
            }
            String reason =
                    "a generated method has " + Objects.requireNonNull(compiled).largestMethod()
                            + " bytes, more than the huge_method_limit of " + methodLimit;
            return new Stage(List.of(), types, code, compiled, reason, cost);
        } catch (RuntimeException | StackOverflowError | LinkageError failure) {
            // Janino wraps what is thrown while it works.
            cancellation.check();
            if (failure instanceof SinterException known && !known.sqlState().startsWith("XX")) {
                throw known;
            }
            cost.generated();
            String reason = (code.text().isEmpty() ? "generating" : "compiling") + " its code failed: "
                    + (failure instanceof SinterException known ? known.reason() : failure.toString());
            return new Stage(List.of(), types, code, null, reason, cost);
        }
    }

    private static StageSource generate(CodegenContext context, PhysicalPlan top) {
        Producer producer = context.produce(top, BatchOutput.to(context, "output", top.output(), true));
        context.define("void", "openInput", () -> context.lines(producer.open()));
        context.define(
                "boolean",
                "processNext",
                () -> context.code("""
                while (!shouldStop()) {
                  if (!$step) {
                    return false;
                  }
                }
                return true;
                """).with("step", producer.step()).emit());
        return context.finish();
    }

    public String source(int id) {
        return code.text().isEmpty() ? "" : StageSource.indent(ClassCache.named(code.text(), id));
    }

    /** The lines of the {@link #source} that an operator of an observed query wrote. */
    public List<LineRange> linesOf(PhysicalPlan operator) {
        return code.lines().getOrDefault(operator, List.of());
    }

    public StageCost cost() {
        return cost;
    }

    /** The bytecode size of the largest method, or 0 if the source did not compile. */
    public int largestMethod() {
        return compiled == null ? 0 : compiled.largestMethod();
    }

    /** Whether it runs as generated code: it has not fallen back, and is not {@link #INTERPRETED}. */
    public boolean isFused() {
        return compiled != null && fallbackReason == null;
    }

    /** Why the stage's code could not be used, or null if nothing went wrong. */
    public @Nullable String fallbackReason() {
        return fallbackReason;
    }

    /** An instance for one worker. */
    public BatchIterator newIterator(Execution execution) {
        Object[] objects = new Object[references.size()];
        for (int i = 0; i < objects.length; i++) {
            objects[i] = references.get(i).apply(execution);
        }
        CompiledClass type = Objects.requireNonNull(compiled);
        BufferedRowIterator iterator = type.newInstance();
        QueryContext context = execution.context();
        iterator.start(objects, new BatchWriter(types, context, null), context, type.loopCalls());
        return iterator;
    }
}
