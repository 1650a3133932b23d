package dev.sinter.connect.translate;

import com.google.protobuf.ByteString;
import dev.sinter.Column;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.CommonInlineUserDefinedFunction;
import dev.sinter.connect.proto.PythonUDF;
import dev.sinter.connect.python.PythonCode;
import dev.sinter.connect.python.PythonKind;
import dev.sinter.connect.types.ProtoTypes;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.function.batch.BatchFunction.Shape;
import dev.sinter.types.DataType;
import java.util.List;

/** Python's scalar and aggregate functions, called in place or registered by name. */
public final class PythonFunctions {
    private PythonFunctions() {}

    public static void register(ClientSession client, CommonInlineUserDefinedFunction message) {
        register(client, function(client, message));
    }

    static void register(ClientSession client, BatchFunction function) {
        ByteString pickled = ((PythonCode) function.code()).command();
        HeldBytes.charge(pickled, pickled.size());
        client.python().register(function);
    }

    static Column call(ClientSession client, CommonInlineUserDefinedFunction message, List<Column> arguments) {
        return call(function(client, message), arguments, message.getIsDistinct());
    }

    static Column call(BatchFunction function, List<Column> arguments, boolean distinct) {
        return Internals.column(new UnresolvedFunction(
                        "udf", arguments.stream().map(Internals::operand).toList(), distinct, null, false)
                .boundTo(function));
    }

    private static BatchFunction function(ClientSession client, CommonInlineUserDefinedFunction message) {
        PythonCode code = code(client, message, Shape.SCALAR, Shape.AGGREGATE);
        return BatchFunction.of(
                message.getFunctionName(), code.kind().shape(), resultOf(message), message.getDeterministic(), code);
    }

    /** Refuses a function that is not Python's, or has none of some shapes. */
    static PythonCode code(ClientSession client, CommonInlineUserDefinedFunction message, Shape... shapes) {
        if (!message.hasPythonUdf()) {
            throw Expressions.closureRefused(
                    message.getFunctionName().isEmpty()
                            ? "a Scala or Java closure, as in map, filter, groupByKey or udf"
                            : "the Scala or Java function " + message.getFunctionName());
        }
        PythonUDF udf = message.getPythonUdf();
        PythonKind kind = PythonKind.of(udf.getEvalType());
        if (!List.of(shapes).contains(kind.shape())) {
            throw new SinterException(
                    "42000",
                    "The Python function " + message.getFunctionName() + " is of a kind that cannot stand here");
        }
        return PythonCode.of(client.python(), kind, udf.getCommand(), udf.getPythonVer());
    }

    static DataType resultOf(CommonInlineUserDefinedFunction message) {
        return ProtoTypes.read(message.getPythonUdf().getOutputType());
    }
}
