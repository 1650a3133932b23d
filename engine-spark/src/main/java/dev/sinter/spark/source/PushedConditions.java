package dev.sinter.spark.source;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.files.SharedFiles;
import dev.sinter.spark.convert.FromSpark;
import dev.sinter.spark.convert.ToSpark;
import dev.sinter.spark.convert.VectorView;
import dev.sinter.types.DataType;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** What Sinter's sources can make of the conditions that Spark offers to a scan. */
final class PushedConditions {
    private PushedConditions() {}

    /** The conditions that compare a column with constants, on {@code output}, which has the table's columns. */
    static List<Expression> simple(
            List<org.apache.spark.sql.catalyst.expressions.Expression> offered, Schema table, List<Attribute> output) {
        List<Expression> simple = new ArrayList<>();
        for (var condition : offered) {
            var operands = CollectionConverters.asJava(condition.children());
            if (operands.isEmpty() || !(operands.get(0) instanceof AttributeReference named)) {
                continue;
            }
            Attribute column = output.get(table.indexOf(named.name()));
            List<Expression> constants = new ArrayList<>();
            for (var operand : operands.subList(1, operands.size())) {
                if (operand instanceof org.apache.spark.sql.catalyst.expressions.Literal constant
                        && constant.dataType().equals(named.dataType())
                        && VectorView.shows(column.type())) {
                    constants.add(literal(constant.value(), column));
                }
            }
            Expression same = constants.size() == operands.size() - 1 ? translate(condition, column, constants) : null;
            if (same != null) {
                simple.add(same);
            }
        }
        return simple;
    }

    private static @Nullable Expression translate(
            org.apache.spark.sql.catalyst.expressions.Expression condition,
            Attribute column,
            List<Expression> constants) {
        if (condition instanceof BinaryComparison comparison) {
            for (Comparison.Operator operator : Comparison.Operator.values()) {
                if (operator.symbol().equals(comparison.symbol())) {
                    return new Comparison(operator, column, constants.get(0));
                }
            }
        }
        if (condition instanceof InSet set && VectorView.shows(column.type())) {
            CollectionConverters.asJava(set.hset()).forEach(value -> constants.add(literal(value, column)));
            return constants.isEmpty() ? null : new In(column, constants);
        }
        if (condition instanceof org.apache.spark.sql.catalyst.expressions.In && !constants.isEmpty()) {
            return new In(column, constants);
        }
        return condition instanceof org.apache.spark.sql.catalyst.expressions.IsNull ? new IsNull(column) : null;
    }

    private static Literal literal(@Nullable Object value, Attribute column) {
        return new Literal(FromSpark.value(value, column.type()), column.type());
    }

    /** The files that pass what a condition says of their partition columns. */
    static SharedFiles prune(
            SharedFiles files, org.apache.spark.sql.catalyst.expressions.Expression whole, Schema table) {
        var condition = onPartitions(whole, files, table);
        if (condition.references().isEmpty()) {
            return files;
        }
        var references = condition.references().toSeq();
        List<Integer> positions = new ArrayList<>();
        List<DataType> types = new ArrayList<>();
        for (var reference : CollectionConverters.asJava(references)) {
            int ordinal = table.indexOf(reference.name());
            positions.add(files.partitionOrdinals().indexOf(ordinal));
            types.add(table.field(ordinal).type());
        }
        BasePredicate test = org.apache.spark.sql.catalyst.expressions.Predicate.create(condition, references);
        test.initialize(0);
        return files.where(values -> {
            @Nullable Object[] row = new Object[positions.size()];
            Arrays.setAll(row, i -> ToSpark.value(values[positions.get(i)], types.get(i)));
            return test.eval(new GenericInternalRow(row));
        });
    }

    /** A condition with TRUE for each operand of its ANDs and ORs that reads another column. */
    private static org.apache.spark.sql.catalyst.expressions.Expression onPartitions(
            org.apache.spark.sql.catalyst.expressions.Expression condition, SharedFiles files, Schema table) {
        if (condition instanceof And and) {
            return new And(onPartitions(and.left(), files, table), onPartitions(and.right(), files, table));
        }
        if (condition instanceof Or or) {
            return new Or(onPartitions(or.left(), files, table), onPartitions(or.right(), files, table));
        }
        for (var reference : CollectionConverters.asJava(condition.references().toSeq())) {
            if (!files.partitionOrdinals().contains(table.indexOf(reference.name()))) {
                return org.apache.spark.sql.catalyst.expressions.Literal.TrueLiteral();
            }
        }
        return condition;
    }
}
