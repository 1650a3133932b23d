package dev.sinter.files.json.write;

import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.RowWriter;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.FormatOptions;
import dev.sinter.types.Schema;

/**
 * One write of JSON lines.
 *
 * @param asciiOnly whether the characters of values are escaped if they are outside ASCII
 * @param separator what ends a line
 */
public record JsonEncoding(
        Schema schema, FormatOptions values, boolean writesNulls, boolean asciiOnly, String separator)
        implements FileEncoding {
    @Override
    public RowWriter newWriter(BlockOutput out, QueryContext context) {
        return new JsonLineWriter(out, schema, this, context.memory());
    }
}
