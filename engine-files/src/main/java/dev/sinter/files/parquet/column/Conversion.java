package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.datetime.Zone;
import dev.sinter.files.parquet.decode.ValueDecoder;
import dev.sinter.files.parquet.metadata.Annotation.Kind;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Turns a leaf's stored values, without NULLs, into those of a SQL type. It never changes what a value means. */
interface Conversion {
    /** Stands where the stored values are those of the type already. */
    Conversion NONE = (in, out) -> out.appendRange(in, 0, in.size);

    /** Writes a value for each of {@code in} from the first row of {@code out}, which is empty and has room. */
    void apply(ColumnVector in, ColumnVector out);

    /** The conversion to the leaf's own type, to a wider one, or to its physical one where that is asked for. */
    static Conversion of(SchemaNode leaf, DataType target, Footer footer, ReadOptions options) {
        DataType own = LeafTypes.of(leaf);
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
        Conversion second = own == null ? null : widening(own, target, options.zone());
        if (second == null && footer.countsOnlyNulls(leaf)) {
            return onlyNulls(leaf);
        }
        if (own == null) {
            throw SinterException.unsupported("the Parquet type " + LeafTypes.describe(leaf));
        }
        Conversion first = toOwnType(leaf, own, footer, options);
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
        return new SinterException("42804", "it holds " + own.sql() + ", which cannot be read as " + target.sql());
    }

    private static Conversion toOwnType(SchemaNode leaf, DataType own, Footer footer, ReadOptions options) {
        if (leaf.physical() == PhysicalType.INT96) {
            return new TemporalConversions(new WriterCalendar(footer, options, true), options)::int96;
        }
        boolean isLong = leaf.physical() == PhysicalType.INT64;
        return switch (leaf.annotation().kind()) {
            case DECIMAL ->
                ValueDecoder.storedType(leaf) == AtomicType.BINARY
                        ? (in, out) -> NumberConversions.bigEndian((BytesVector) in, out, (DecimalType) own)
                        : (in, out) -> NumberConversions.rescale(in, out, 0, (DecimalType) own);
            case SIGNED ->
                isLong || own == AtomicType.INT ? NONE : (in, out) -> NumberConversions.integers(in, out, own);
            case UNSIGNED -> (in, out) -> NumberConversions.unsigned(in, out, own);
            case FLOAT16 -> ByteConversions::halfFloats;
            case UUID -> ByteConversions::uuids;
            case INTERVAL -> ByteConversions::intervals;
            case DATE -> new TemporalConversions(new WriterCalendar(footer, options, false), options).dates();
            case TIMESTAMP, TIMESTAMP_NTZ ->
                new TemporalConversions(new WriterCalendar(footer, options, false), options)
                        .timestamps(leaf.annotation().size(), own == AtomicType.TIMESTAMP);
            default -> NONE;
        };
    }

    private static @Nullable Conversion widening(DataType own, DataType target, ZoneId zone) {
        boolean toTimestamp = target == AtomicType.TIMESTAMP || target == AtomicType.TIMESTAMP_NTZ;
        if (own.equals(target)
                || (own.layout() == Layout.BYTES && target.layout() == Layout.BYTES)
                || (toTimestamp && (own == AtomicType.TIMESTAMP || own == AtomicType.TIMESTAMP_NTZ))
                || (own == AtomicType.INT && (target == AtomicType.DATE || target instanceof YearMonthIntervalType))
                || (own == AtomicType.LONG && target instanceof DayTimeIntervalType)) {
            return NONE;
        }
        if (own.isIntegral() && target.isIntegral()) {
            return (in, out) -> NumberConversions.integers(in, out, target);
        }
        if (target instanceof DecimalType decimal && (own.isIntegral() || own instanceof DecimalType)) {
            int raise = decimal.scale() - (own instanceof DecimalType from ? from.scale() : 0);
            return raise < 0 ? null : (in, out) -> NumberConversions.rescale(in, out, raise, decimal);
        }
        if (target.isFloating() && (own.isIntegral() || own == AtomicType.FLOAT)) {
            return NumberConversions::floating;
        }
        if (own == AtomicType.DATE && toTimestamp) {
            Zone clock = Zone.of(target, zone);
            return (in, out) -> TemporalConversions.midnights((IntVector) in, (LongVector) out, clock);
        }
        return null;
    }
}
