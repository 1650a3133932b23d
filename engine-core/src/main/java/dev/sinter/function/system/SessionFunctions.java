package dev.sinter.function.system;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** What a query may ask about the engine and the session. */
public final class SessionFunctions {
    /** The release of Spark whose dialect Sinter has. */
    public static final String SPARK_VERSION = "4.3.0";

    public static final String NAMES =
            "current_catalog current_database current_schema current_user session_user user version";

    private SessionFunctions() {}

    @SqlFunction(
            names = "current_catalog",
            takes = "",
            returns = "string",
            description = "The catalog's name. There is one, named as Spark's default.",
            example = "current_catalog() => spark_catalog")
    public static Expression catalog(Arguments call) {
        return constant(call, "spark_catalog");
    }

    @SqlFunction(
            names = "current_database current_schema",
            takes = "",
            returns = "string",
            description = "The name of the session's current schema, which USE chooses.",
            example = "current_schema() => default")
    public static Expression schema(Arguments call) {
        return constant(call, call.context().currentSchema());
    }

    @SqlFunction(
            names = "current_user session_user user",
            takes = "",
            returns = "string",
            description = "The name of the operating system user who runs the JVM.",
            example = "isnull(current_user()) => false")
    public static Expression user(Arguments call) {
        return constant(call, System.getProperty("user.name", ""));
    }

    @SqlFunction(
            names = "version",
            takes = "",
            returns = "string",
            description = "The Spark release whose dialect Sinter speaks, a space, and a word for the build.",
            example = "version() => 4.3.0 sinter")
    public static Expression version(Arguments call) {
        return constant(call, SPARK_VERSION + " sinter");
    }

    private static Expression constant(Arguments call, String text) {
        return call.call(AtomicType.STRING, Implementation.of(SessionFunctions.class, "text", Literal.of(text)));
    }

    @Scalar
    public static void text(Literal text, Value out) {
        out.setBytes(text.value().bytes, text.value().offset, text.value().length);
    }
}
