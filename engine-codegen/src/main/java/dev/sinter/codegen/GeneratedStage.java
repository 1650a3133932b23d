package dev.sinter.codegen;

import dev.sinter.compiler.ClassCache;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.metrics.OperatorMetrics.LineRange;
import dev.sinter.runtime.Operator;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** The methods and fields that the operators of one stage have written, before they are rendered as a class. */
public final class GeneratedStage {
    /** A class's text, and the lines of it that each operator wrote, which are known only if the query is observed. */
    public record Source(String text, Map<Operator, List<LineRange>> lines) {
        public static final Source NONE = new Source("", Map.of());
    }

    private final CodegenContext context;
    private final StageSource members;
    private final List<DataType> types;

    /**
     * Generates the stage that ends in an operator.
     *
     * @param observed whether the code counts each operator's rows
     * @param spilled the joins that are known to have spilled
     */
    public GeneratedStage(Operator top, boolean observed, Predicate<Operator> spilled, Cancellation cancellation) {
        context = new CodegenContext(spilled, observed ? top : null, cancellation);
        members = generate(context, top);
        types = Expression.typesOf(top.output());
    }

    private static StageSource generate(CodegenContext context, Operator top) {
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

    /** The class, with its methods split at about so many characters. */
    public Source render(int methodChars) {
        OperatorTracker tracker = context.tracker();
        List<String> lines = members.render(ClassCache.CLASS_NAME, methodChars, tracker);
        return new Source(String.join("\n", lines), tracker == null ? Map.of() : tracker.rangesIn(lines));
    }

    List<Function<WorkerContext, ?>> references() {
        return context.references();
    }

    List<DataType> types() {
        return types;
    }
}
