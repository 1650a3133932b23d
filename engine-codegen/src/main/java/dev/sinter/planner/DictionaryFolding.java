package dev.sinter.planner;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.interpreter.QueryEvaluationContext;
import dev.sinter.query.QueryContext;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleSupplier;

/**
 * Constant folding over a dictionary: a function of one coded string and constants is evaluated for each entry while
 * planning, if there are far fewer entries than rows. Each row then only looks its result up, and a string result is itself
 * a code.
 */
public final class DictionaryFolding {
    private static final int MIN_ROWS_PER_ENTRY = 8;
    private static final int MIN_ROWS = 4096;
    private static final int MIN_ENTRIES_PER_TASK = 1 << 13;

    /** Results by code, as stored integers. */
    private static final class Lookup implements ScalarFunction {
        /** A long[], or for a narrower layout an int[], which takes half the cache. */
        private final Object results;

        private final Domain domain;
        private final Expression original;

        Lookup(long[] results, Expression original) {
            int[] narrow = new int[results.length];
            for (int code = 0; code < narrow.length; code++) {
                narrow[code] = (int) results[code];
            }
            this.results = original.type().layout() == Layout.LONG ? results : narrow;
            this.original = original;
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (long result : results) {
                min = Math.min(min, result);
                max = Math.max(max, result);
            }
            this.domain = new Domain(min, max, true);
        }

        @Override
        public String name() {
            return "lookup";
        }

        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            Layout layout = result.layout();
            String method = layout == Layout.BOOLEAN ? "booleanAt" : layout == Layout.INT ? "intAt" : "longAt";
            return Implementation.of(DictionaryFolding.class, method, results);
        }

        @Override
        public Domain bounds(List<Domain> arguments, DataType result) {
            return domain;
        }

        @Override
        public String render(List<String> arguments) {
            return "lookup(" + original + ")";
        }
    }

    private final QueryContext context;
    private final Map<Expression, Expression> folded = new HashMap<>();

    DictionaryFolding(QueryContext context) {
        this.context = context;
    }

    @Scalar(primitive = Primitive.LOOK_UP)
    public static boolean booleanAt(int code, int[] results) {
        return results[code] != 0;
    }

    @Scalar(primitive = Primitive.LOOK_UP)
    public static int intAt(int code, int[] results) {
        return results[code];
    }

    @Scalar(primitive = Primitive.LOOK_UP)
    public static long longAt(int code, long[] results) {
        return results[code];
    }

    /** Rewrites one node, whose children have been rewritten, and which is evaluated for about so many rows. */
    Expression simplify(Expression node, DoubleSupplier rows) {
        Layout layout = node instanceof Invocation ? node.type().layout() : Layout.NESTED;
        int coded = layout == Layout.BYTES || layout.isInteger() ? codedChild(node) : -1;
        if (coded < 0
                || !context.settings().foldConstants()
                || !node.nodeDeterministic()
                || !(node.propagatesNull(coded)
                        || (node instanceof Call call && call.function().isCostly()))) {
            return node;
        }
        Dictionary dictionary = Objects.requireNonNull(CodedStrings.dictionaryOf(node.child(coded)));
        if (rows.getAsDouble() < Math.max(MIN_ROWS, (double) MIN_ROWS_PER_ENTRY * dictionary.size())) {
            return node;
        }
        Expression lookup = folded.computeIfAbsent(node, call -> fold(call, coded, dictionary));
        return node.propagatesNull(coded) || lookup.equals(node)
                ? lookup
                : CaseWhen.of(new IsNull(node.child(coded).child(0)), node, lookup);
    }

    /** The position of the only child that is not a literal, if that is a coded string; otherwise -1. */
    private static int codedChild(Expression node) {
        int coded = -1;
        for (int i = 0; i < node.children().size(); i++) {
            if (!(node.child(i) instanceof Literal)) {
                if (coded >= 0 || CodedStrings.dictionaryOf(node.child(i)) == null) {
                    return -1;
                }
                coded = i;
            }
        }
        return coded;
    }

    private Expression fold(Expression call, int coded, Dictionary dictionary) {
        Attribute entry = new Attribute("entry", call.child(coded).type());
        List<Expression> arguments = new ArrayList<>(call.children());
        arguments.set(coded, entry);
        Expression function = call.withChildren(arguments);
        int perTask = Math.max(
                MIN_ENTRIES_PER_TASK, dictionary.size() / context.workers().threads() + 1);
        ColumnVector[] parts = new ColumnVector[(dictionary.size() - 1) / perTask + 1];
        context.workers()
                .forEach(
                        parts.length,
                        part -> parts[part] = evaluate(function, entry, dictionary, part * perTask, perTask));
        long[] results = new long[dictionary.size()];
        Dictionary.Interner strings = new Dictionary.Interner();
        Value value = new Value();
        boolean text = call.type().layout() == Layout.BYTES;
        int code = 0;
        for (ColumnVector part : parts) {
            if (part.size < Math.min(perTask, results.length - code)) {
                return call;
            }
            for (int row = 0; row < part.size; row++) {
                part.read(row, value);
                results[code++] = text ? strings.codeOf(value.bytes, value.offset, value.length) : value.low;
            }
        }
        Expression lookup =
                new Call(new Lookup(results, call), call.child(coded).children(), text ? AtomicType.INT : call.type());
        return text ? CodedStrings.decoded(lookup, strings.toDictionary(), call.type()) : lookup;
    }

    /** Stops short at a result that is NULL, far longer than its entry, or an error, which no row may ever reach. */
    private ColumnVector evaluate(Expression function, Attribute entry, Dictionary dictionary, int first, int count) {
        Evaluator evaluator =
                new Interpreter(List.of(entry), new QueryEvaluationContext(context.cancellation())).bind(function);
        int end = Math.min(dictionary.size(), first + count);
        ColumnVector results = ColumnVector.of(function.type(), end - first);
        Value[] row = Value.row(1);
        try {
            for (int code = first; code < end; code++) {
                if (code % ColumnarBatch.ROWS == 0) {
                    context.cancellation().check();
                }
                CodedStrings.decode(code, dictionary, row[0]);
                Value result = evaluator.evaluate(row);
                if (result.isNull || result.length > 2L * row[0].length + 64) {
                    break;
                }
                results.append(result);
            }
        } catch (SinterException failsOnlyIfReached) {
            context.cancellation().check();
            results.clear();
        }
        return results;
    }
}
