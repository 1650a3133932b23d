package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.files.csv.CsvFormat;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.json.JsonFormat;
import dev.sinter.files.parquet.ParquetFormat;
import dev.sinter.files.text.TextFormat;

/** The formats that can be read, by name. */
final class FileFormats {
    private FileFormats() {}

    /** The reader of a format whose name is in lower case. */
    static FileFormat create(String name, FormatRequest request) {
        if (name.equals("csv")) {
            return new CsvFormat(request);
        }

        if (name.equals("json")) {
            return new JsonFormat(request);
        }

        if (name.equals("parquet")) {
            return new ParquetFormat(request);
        }

        if (name.equals("text")) {
            return new TextFormat(request);
        }

        throw SinterException.unsupported("reading files of the format `" + name + "`");
    }
}
