package dev.sinter.function.system;

import dev.sinter.expression.Expression;
import dev.sinter.expression.InputFile;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.table.FileProperty;
import dev.sinter.vector.Scalar;

/** Functions that tell where a row came from. */
public final class FileFunctions {
    public static final String NAMES =
            "input_file_name input_file_block_start input_file_block_length spark_partition_id";

    private FileFunctions() {}

    @SqlFunction(
            names = "input_file_name",
            takes = "",
            returns = "string",
            description = "The URI of the file that the row was read from, or the empty string.",
            example = "length(input_file_name()) => 0")
    public static Expression inputFileName(Arguments call) {
        return InputFile.call(call.name(), FileProperty.URI);
    }

    @SqlFunction(
            names = "input_file_block_start",
            takes = "",
            returns = "bigint",
            description = "0 for a row that was read from a file, since a whole file is one block; otherwise -1.",
            example = "input_file_block_start() => -1")
    public static Expression inputFileBlockStart(Arguments call) {
        return InputFile.call(call.name(), FileProperty.FILE_BLOCK_START);
    }

    @SqlFunction(
            names = "input_file_block_length",
            takes = "",
            returns = "bigint",
            description = "The size in bytes of the file that the row was read from, or -1.",
            example = "input_file_block_length() => -1")
    public static Expression inputFileBlockLength(Arguments call) {
        return InputFile.call(call.name(), FileProperty.FILE_BLOCK_LENGTH);
    }

    @SqlFunction(
            names = "spark_partition_id",
            takes = "",
            returns = "int",
            description = "0, since a query's rows count as one partition, however many threads work on them.",
            example = "spark_partition_id() => 0")
    @Scalar
    public static int partition() {
        return 0;
    }
}
