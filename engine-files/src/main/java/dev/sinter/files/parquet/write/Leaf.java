package dev.sinter.files.parquet.write;

import dev.sinter.files.parquet.column.ParquetTypes;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigInteger;
import java.util.List;

/** A column of primitive values in the file, with its greatest definition and repetition levels. */
record Leaf(List<String> path, DataType type, ParquetTypes.Storage storage, int definition, int repetition) {
    PhysicalType physicalType() {
        return storage.physical();
    }

    /** The fewest bytes that hold every value of this decimal, with its sign. */
    int fixedLength() {
        return BigInteger.TEN.pow(((DecimalType) type).precision()).bitLength() / Byte.SIZE + 1;
    }

    ValueEncoder newEncoder(WriteOptions options) {
        // A vector of void is one of booleans, of which none is ever added.
        return switch (type == AtomicType.NULL ? PhysicalType.BOOLEAN : physicalType()) {
            case BOOLEAN -> new BooleanEncoder(options);
            case BYTE_ARRAY -> new BytesEncoder(type == AtomicType.STRING, options);
            case FIXED_LEN_BYTE_ARRAY -> new WideDecimalEncoder(fixedLength(), options);
            default -> new NumberEncoder(storage, options);
        };
    }
}
