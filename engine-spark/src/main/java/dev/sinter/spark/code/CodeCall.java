package dev.sinter.spark.code;

import dev.sinter.SinterException;
import dev.sinter.spark.convert.SparkTypes;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.Inline;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A call of the application's code, as an expression of Spark's. Unlike one of Spark's own user functions it takes
 * internal values, so Sinter's conversions are the only ones.
 */
public final class CodeCall extends Expression implements UserDefinedExpression, Serializable {
    private static final long serialVersionUID = 1;

    /** What is called. Its text is what Spark's plans show. */
    public static final class Target implements Serializable {
        private static final long serialVersionUID = 1;

        private final String name;
        private final RemoteFunction routine;
        private final List<DataType> arguments;
        private final DataType result;
        private final boolean deterministic;

        Target(String name, RemoteFunction routine, List<DataType> arguments, DataType result, boolean deterministic) {
            this.name = name;
            this.routine = routine;
            this.arguments = arguments;
            this.result = result;
            this.deterministic = deterministic;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private record Bound(ArgumentRow arguments, Function<Value[], @Nullable Object> function) {}

    private final Target target;
    private final Seq<Expression> children;
    private final GenericInternalRow row;
    private transient @Nullable Bound bound;

    /** Public, with these parameters, because Spark copies expressions by reflection. */
    public CodeCall(Target target, Seq<Expression> children) {
        this.target = target;
        this.children = children;
        this.row = new GenericInternalRow(children.size());
    }

    /** Sets an argument for {@link #invoke}. Generated code calls it. */
    public void set(int index, @Nullable Object value) {
        row.update(index, value);
    }

    /** The result for the arguments that were set. Generated code calls it. */
    public @Nullable Object invoke() {
        try {
            if (bound == null) {
                bound = new Bound(new ArgumentRow(target.arguments), target.routine.bind());
            }
            return bound.function().apply(bound.arguments().of(row));
        } catch (SinterException error) {
            throw TaskFailures.portable(error);
        }
    }

    @Override
    public @Nullable Object eval(InternalRow input) {
        for (int i = 0; i < row.numFields(); i++) {
            set(i, children.apply(i).eval(input));
        }
        return invoke();
    }

    @Override
    public ExprCode doGenCode(CodegenContext context, ExprCode result) {
        String self = context.addReferenceObj("code", this, CodeCall.class.getName());
        StringBuilder code = new StringBuilder();
        StringBuilder passing = new StringBuilder();
        for (int i = 0; i < row.numFields(); i++) {
            ExprCode argument = children.apply(i).genCode(context);
            code.append(argument.code()).append('\n');
            passing.append("if (%s) { %s.set(%s, null); } else { %s.set(%s, (%s) (%s)); }\n"
                    .formatted(
                            argument.isNull(),
                            self,
                            i,
                            self,
                            i,
                            CodeGenerator.javaType(children.apply(i).dataType()),
                            argument.value()));
        }
        code.append(passing).append("""
                Object %1$s = %2$s.invoke();
                boolean %3$s = %1$s == null;
                %4$s %5$s = %6$s;
                if (!%3$s) { %5$s = (%7$s) %1$s; }
                """.formatted(
                        context.freshName("returned"),
                        self,
                        result.isNull(),
                        CodeGenerator.javaType(dataType()),
                        result.value(),
                        CodeGenerator.defaultValue(dataType(), false),
                        CodeGenerator.boxedType(dataType())));
        // A block reads escapes in its text, and the arguments' code has been through that once already.
        CodeBlock block = new CodeBlock(
                CollectionConverters.asScala(List.of("", "")).toSeq(),
                CollectionConverters.asScala(List.<JavaCode>of(new Inline(code.toString())))
                        .toSeq());
        return result.copy(block, result.isNull(), result.value());
    }

    @Override
    public org.apache.spark.sql.types.DataType dataType() {
        return SparkTypes.toSpark(target.result);
    }

    @Override
    public boolean nullable() {
        return true;
    }

    @Override
    public boolean deterministic() {
        return target.deterministic && super.deterministic();
    }

    /** Keeps the call behind the joins and filters that may guard it. */
    @Override
    public boolean throwable() {
        return true;
    }

    /** Keeps Spark from copying the call into a filter that reads its result. */
    @Override
    public boolean expensive() {
        return true;
    }

    @Override
    public boolean stateful() {
        return true;
    }

    @Override
    public String name() {
        return target.name;
    }

    @Override
    public String prettyName() {
        return "sinter";
    }

    @Override
    public Seq<Expression> children() {
        return children;
    }

    @Override
    public Expression withNewChildrenInternal(IndexedSeq<Expression> newChildren) {
        return new CodeCall(target, newChildren);
    }

    @Override
    public int productArity() {
        return 2;
    }

    @Override
    public Object productElement(int index) {
        return index == 0 ? target : children;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof CodeCall;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CodeCall that && target.equals(that.target) && children.equals(that.children);
    }

    @Override
    public int hashCode() {
        return target.name.hashCode() * 31 + children.hashCode();
    }
}
