package dev.sinter.files.parquet.metadata;

import static dev.sinter.files.parquet.metadata.ThriftField.DATA_ENCODING;
import static dev.sinter.files.parquet.metadata.ThriftField.DATA_NUM_VALUES;
import static dev.sinter.files.parquet.metadata.ThriftField.DICTIONARY_ENCODING;
import static dev.sinter.files.parquet.metadata.ThriftField.DICTIONARY_NUM_VALUES;
import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_DATA_PAGE_HEADER;
import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_DATA_PAGE_HEADER_V2;
import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_DICTIONARY_PAGE_HEADER;
import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_TYPE;
import static dev.sinter.files.parquet.metadata.ThriftField.V2_ENCODING;
import static dev.sinter.files.parquet.metadata.ThriftField.V2_NUM_VALUES;

import org.jspecify.annotations.Nullable;

/** The pages that hold values, each with the fields of a header that describe it. */
public enum PageType {
    DATA(0, PAGE_DATA_PAGE_HEADER, DATA_NUM_VALUES, DATA_ENCODING),
    DICTIONARY(2, PAGE_DICTIONARY_PAGE_HEADER, DICTIONARY_NUM_VALUES, DICTIONARY_ENCODING),
    DATA_V2(3, PAGE_DATA_PAGE_HEADER_V2, V2_NUM_VALUES, V2_ENCODING);

    private static final PageType[] ALL = values();

    /** The number that stands for it in a file. */
    public final int code;

    public final ThriftField details;
    public final ThriftField valueCount;
    public final ThriftField encoding;

    PageType(int code, ThriftField details, ThriftField valueCount, ThriftField encoding) {
        this.code = code;
        this.details = details;
        this.valueCount = valueCount;
        this.encoding = encoding;
    }

    /** The type of a header's page, or null for one that holds no values and is passed over. */
    public static @Nullable PageType of(ThriftStruct header) {
        long code = header.number(PAGE_TYPE, -1);
        boolean described = false;
        for (PageType type : ALL) {
            if (type.code == code) {
                if (!header.has(type.details)) {
                    throw Corruption.of(type.details.describe() + " is missing");
                }
                return type;
            }
            described |= header.has(type.details);
        }
        if (described) {
            throw Corruption.of("a page with values has the type " + code);
        }
        return null;
    }
}
