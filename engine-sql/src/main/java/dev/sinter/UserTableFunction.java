package dev.sinter;

import java.io.Serializable;
import java.util.stream.Stream;

/**
 * A function that gives rows. Several threads call it at once.
 *
 * <pre>{@code
 * session.udf().registerTableFunction("words", List.of(DataTypes.StringType), columns,
 *         call -> Stream.of(call.getString(0).split(" ")).map(RowFactory::create));
 * session.sql("SELECT word FROM notes, LATERAL words(notes.text)");
 * }</pre>
 */
@FunctionalInterface
public interface UserTableFunction extends Serializable {
    /** The rows for one call's arguments, any of which may be NULL. The engine closes the stream. */
    Stream<Row> call(Row arguments) throws Exception;
}
