package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.Window;
import dev.sinter.analysis.unresolved.NamedArgument;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.CommonInlineUserDefinedTableFunction;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.PythonUDTF;
import dev.sinter.connect.proto.SubqueryExpression;
import dev.sinter.connect.python.PythonCode;
import dev.sinter.connect.python.PythonKind;
import dev.sinter.connect.types.ProtoTypes;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.function.batch.BatchFunction.Shape;
import dev.sinter.plan.LocalRelation;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;

/** Python's table functions, called in place or registered by name. */
public final class PythonTableFunctions {
    private PythonTableFunctions() {}

    public static void register(ClientSession client, CommonInlineUserDefinedTableFunction message) {
        PythonFunctions.register(client, overValues(client, message));
    }

    static DataFrame call(Translation translation, CommonInlineUserDefinedTableFunction message) {
        List<Expression> arguments = message.getArgumentsList();
        for (int i = 0; i < arguments.size(); i++) {
            if (isTable(valueOf(arguments.get(i)))) {
                return overTable(translation, message, i);
            }
        }
        List<Column> values = arguments.stream()
                .map(argument -> translation.column(argument, List.of()))
                .toList();
        Column rows = PythonFunctions.call(overValues(translation.client(), message), values, false);
        return translation.source(new Select(List.of(Internals.item(rows)), LocalRelation.oneRow()));
    }

    private static BatchFunction overValues(ClientSession client, CommonInlineUserDefinedTableFunction message) {
        PythonCode code =
                code(client, message, PythonKind.of(message.getPythonUdtf().getEvalType()));
        DataType row = rowOf(message);
        if (code.kind().shape() != Shape.TABLE) {
            return BatchFunction.overStreams(message.getFunctionName(), row, code);
        }
        return BatchFunction.of(
                message.getFunctionName(),
                Shape.TABLE,
                row instanceof StructType ? new ArrayType(row) : row,
                message.getDeterministic(),
                code);
    }

    /** The function becomes a step over the table, whose rows it gets as structs. */
    private static DataFrame overTable(
            Translation translation, CommonInlineUserDefinedTableFunction message, int table) {
        SubqueryExpression subquery = valueOf(message.getArguments(table)).getSubqueryExpression();
        SubqueryExpression.TableArgOptions options = subquery.getTableArgOptions();
        DataFrame input = translation.withPlanId(subquery.getPlanId());
        Column row = Functions.struct(Functions.col("*"));
        List<Column> keys = options.getPartitionSpecList().stream()
                .map(key -> translation.column(key, List.of(input)))
                .toList();
        List<Column> arguments = new ArrayList<>(keys);
        if (options.getOrderSpecCount() > 0) {
            Column[] order = options.getOrderSpecList().stream()
                    .map(key -> translation.column(
                            Expression.newBuilder().setSortOrder(key).build(), List.of(input)))
                    .toArray(Column[]::new);
            arguments.add(Functions.row_number()
                    .over(Window.partitionBy(keys.toArray(new Column[0])).orderBy(order)));
        }
        int sortKeys = arguments.size() - keys.size();
        for (int i = 0; i < message.getArgumentsCount(); i++) {
            Expression argument = message.getArguments(i);
            if (i != table && isTable(valueOf(argument))) {
                throw SinterException.unsupported("a table function of several tables");
            }
            arguments.add(
                    i != table
                            ? translation.column(argument, List.of())
                            : argument.hasNamedArgumentExpression()
                                    ? Internals.column(new NamedArgument(
                                            argument.getNamedArgumentExpression()
                                                    .getKey(),
                                            Internals.operand(row)))
                                    : row);
        }
        boolean grouped = !keys.isEmpty() || sortKeys > 0 || options.getWithSinglePartition();
        PythonKind kind = PythonKind.of(message.getPythonUdtf().getEvalType()).overTable(grouped);
        PythonCode code = code(translation.client(), message, kind).withTable(table);
        String name = message.getFunctionName();
        BatchFunction function = grouped
                ? BatchFunction.overGroups(name, rowOf(message), keys.size(), sortKeys, code)
                : BatchFunction.overStreams(name, rowOf(message), code);
        return input.select(PythonFunctions.call(function, arguments, false));
    }

    private static Expression valueOf(Expression argument) {
        return argument.hasNamedArgumentExpression()
                ? argument.getNamedArgumentExpression().getValue()
                : argument;
    }

    private static boolean isTable(Expression value) {
        return value.getSubqueryExpression().getSubqueryType()
                == SubqueryExpression.SubqueryType.SUBQUERY_TYPE_TABLE_ARG;
    }

    private static PythonCode code(
            ClientSession client, CommonInlineUserDefinedTableFunction message, PythonKind kind) {
        PythonUDTF udtf = message.getPythonUdtf();
        return PythonCode.of(client.python(), kind, udtf.getCommand(), udtf.getPythonVer());
    }

    private static DataType rowOf(CommonInlineUserDefinedTableFunction message) {
        if (!message.getPythonUdtf().hasReturnType()) {
            return PythonCode.UNKNOWN_COLUMNS;
        }
        DataType row = ProtoTypes.read(message.getPythonUdtf().getReturnType()).asNullable();
        if (!(row instanceof StructType)) {
            throw new SinterException(
                    "42K09", "The result of " + message.getFunctionName() + " must be a struct, not " + row.sql());
        }
        return row;
    }
}
