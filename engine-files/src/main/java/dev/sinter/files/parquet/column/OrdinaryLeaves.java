package dev.sinter.files.parquet.column;

import dev.sinter.files.parquet.metadata.ChunkMetadata;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PageEncoding;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.metadata.Statistics;
import dev.sinter.files.parquet.metadata.WriterVersion;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Set;

/** Tells the columns that mean the same to every reader from those that need a conversion or a rare decoder. */
final class OrdinaryLeaves {
    /** None, Snappy, gzip and Zstandard. LZ4 has several framings. */
    private static final Set<Integer> CODECS = Set.of(0, 1, 2, 6);

    /** Plain values, dictionaries, and the two encodings of levels. */
    private static final int ENCODINGS = 1 << PageEncoding.PLAIN.code
            | 1 << PageEncoding.PLAIN_DICTIONARY.code
            | 1 << PageEncoding.RLE_DICTIONARY.code
            | 1 << PageEncoding.RLE.code
            | 1 << PageEncoding.BIT_PACKED.code;

    private static final int MICROSECOND_DIGITS = 6;

    private OrdinaryLeaves() {}

    /** Whether a leaf stores a type as it is, in every row group. */
    static boolean holds(SchemaNode leaf, DataType type, Footer footer, ReadOptions options) {
        if (leaf.repeated() || !type.equals(ParquetTypes.typeOf(leaf)) || !isUnconverted(leaf, footer, options)) {
            return false;
        }
        // Other readers skip row groups by bounds that some writers get wrong.
        if (type instanceof DecimalType
                && leaf.physical() == PhysicalType.FIXED_LEN_BYTE_ARRAY
                && !WriterVersion.of(footer.createdBy()).boundsDecimalBytes()) {
            return false;
        }
        for (RowGroupMetadata group : footer.rowGroups()) {
            ChunkMetadata chunk = group.chunk(leaf);
            chunk.requireReadable(leaf);
            if (!CODECS.contains(chunk.codec()) || (chunk.encodings() & ~ENCODINGS) != 0) {
                return false;
            }
            if (type instanceof DecimalType decimal && !boundsFit(chunk.statistics(), leaf, decimal)) {
                return false;
            }
        }
        return true;
    }

    /** Some writers store more digits than they declare, which a reader that does not check would take for NULL. */
    private static boolean boundsFit(Statistics statistics, SchemaNode leaf, DecimalType type) {
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        for (byte[] bound :
                Arrays.asList(statistics.min(), statistics.max(), statistics.signedMin(), statistics.signedMax())) {
            if (bound != null && bound.length == leaf.width() && bound.length > 0) {
                byte[] highestFirst = bound.clone();
                for (int i = 0; leaf.physical() != PhysicalType.FIXED_LEN_BYTE_ARRAY && i < bound.length; i++) {
                    highestFirst[i] = bound[bound.length - 1 - i];
                }
                if (new BigInteger(highestFirst).abs().compareTo(limit) >= 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isUnconverted(SchemaNode leaf, Footer footer, ReadOptions options) {
        PhysicalType physical = leaf.physical();
        int size = leaf.annotation().size();
        return switch (leaf.annotation().kind()) {
            case NONE -> physical != PhysicalType.INT96 && physical != PhysicalType.FIXED_LEN_BYTE_ARRAY;
            case STRING -> physical == PhysicalType.BYTE_ARRAY;
            case DECIMAL -> physical != PhysicalType.BYTE_ARRAY;
            case SIGNED -> size == (physical == PhysicalType.INT32 ? Integer.SIZE : Long.SIZE);
            case DATE -> new WriterCalendar(footer, options, false).isProleptic();
            case TIMESTAMP, TIMESTAMP_NTZ ->
                size == MICROSECOND_DIGITS && new WriterCalendar(footer, options, false).isProleptic();
            default -> false;
        };
    }
}
