package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.files.parquet.decode.ValueDecoder;
import dev.sinter.files.parquet.metadata.Annotation.Kind;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;

/** Turns a leaf's stored values, without NULLs, into those of a SQL type. It never changes what a value means. */
interface Conversion {
    /** Stands where the stored values are those of the type already. */
    Conversion NONE = (in, out) -> out.appendRange(in, 0, in.size);

    /** Writes a value for each of {@code in} from the first row of {@code out}, which is empty and has room. */
    void apply(ColumnVector in, ColumnVector out);

    /** The conversion to the leaf's own type, to a wider one, or to its physical one where that is asked for. */
    static Conversion of(SchemaNode leaf, DataType target, Footer footer, ReadOptions options) {
        DataType own = ParquetTypes.typeOf(leaf);
        DataType stored = ValueDecoder.storedType(leaf);
        Kind kind = leaf.annotation().kind();
        boolean isTemporal =
                kind == Kind.DATE || kind == Kind.TIME || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ;
        if (target == stored && ((isTemporal && target.isIntegral()) || kind == Kind.UUID)) {
            return NONE;
        }
        if (target == AtomicType.NULL || (kind == Kind.NULL && !target.equals(own))) {
            return onlyNulls(leaf);
        }
        Conversion second = own == null ? null : ParquetTypes.widening(own, target, options.zone());
        if (second == null && footer.countsOnlyNulls(leaf)) {
            return onlyNulls(leaf);
        }
        if (own == null) {
            throw SinterException.unsupported("the Parquet type " + ParquetTypes.describe(leaf));
        }
        Conversion first = ParquetTypes.toOwnType(leaf, own, footer, options);
        if (second == null) {
            throw mismatch(own, target);
        }
        if (first == NONE || second == NONE) {
            return first == NONE ? second : first;
        }
        ColumnVector between = ColumnVector.of(own, 0);
        return (in, out) -> {
            between.clear();
            between.ensureCapacity(in.size);
            first.apply(in, between);
            between.size = in.size;
            second.apply(between, out);
        };
    }

    /** NULLs are of any type. That there is nothing else is checked, not taken on the footer's word. */
    private static Conversion onlyNulls(SchemaNode leaf) {
        return (in, out) -> {
            if (in.size > 0) {
                throw Corruption.of("`" + leaf.path() + "` holds a value, where there should be only NULLs");
            }
        };
    }

    static SinterException mismatch(DataType own, DataType target) {
        return new SinterException("42804", "it holds " + own.sql() + ", which cannot be read as " + target.sql())
                .named("FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH");
    }
}
