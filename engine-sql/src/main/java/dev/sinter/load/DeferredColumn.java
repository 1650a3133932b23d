package dev.sinter.load;

import dev.sinter.types.DataType;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A column whose type, or whose values' meaning, is known only after its last row. Until then its values are staged. */
interface DeferredColumn {
    DataType stagedType();

    /** Takes note of the current row's value, and gives it in the staged type. */
    @Nullable
    Object stage(ResultSet rows, int index) throws SQLException;

    /** The type that holds all the values that were staged. */
    DataType type();

    /** A staged value as an object for a column of {@link #type}, or of one that the user chose. */
    @Nullable
    Object finish(Object staged, DataType target) throws SQLException;
}
