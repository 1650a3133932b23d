package dev.sinter.files.csv;

/** A fault in a range's bytes, on its way to the iterator, which knows the file and so can name the line. */
final class MalformedField extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Ends the reason of every fault that a lenient mode lets pass. */
    static final String MODE_HINT =
            ". To keep or drop such records, set the option `mode` to PERMISSIVE or DROPMALFORMED. To read all files as Spark does, set read_mode to permissive";

    final String sqlState;

    /** Where in the range's buffer the field starts. */
    final int position;

    /** The field's place in its record, counted from 0. */
    final int ordinal;

    MalformedField(String sqlState, String reason, int position, int ordinal) {
        super(reason);
        this.sqlState = sqlState;
        this.position = position;
        this.ordinal = ordinal;
    }
}
