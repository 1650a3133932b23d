package dev.sinter.function.system;

import dev.sinter.expression.Expression;
import dev.sinter.expression.InputFileName;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;

/** Functions that tell where a row came from. */
public final class FileFunctions {
    public static final String NAMES = "input_file_name";

    private FileFunctions() {}

    @SqlFunction(
            names = "input_file_name",
            takes = "",
            returns = "string",
            description = "The URI of the file that the row was read from, or the empty string.",
            example = "length(input_file_name()) => 0")
    public static Expression inputFileName(Arguments call) {
        return new InputFileName();
    }
}
