/** Describes the shaded jar, which holds all engine modules; so it is added after shading, and javac never sees it. */
module dev.sinter {
    requires transitive java.sql;
    requires java.logging;
    requires java.sql.rowset;
    requires java.xml;

    // CompiledClass exports the other packages to generated code alone.
    exports dev.sinter;
    exports dev.sinter.jdbc;
    exports dev.sinter.metrics;
    exports dev.sinter.source;
    exports dev.sinter.sql;
    exports dev.sinter.types;
    exports dev.sinter.variant;

    // For optimizer rules. These may change between versions.
    exports dev.sinter.expression;
    exports dev.sinter.plan;
    exports dev.sinter.tree;

    uses dev.sinter.files.format.FormatProvider;
    uses dev.sinter.types.SchemaParser;

    provides dev.sinter.files.format.FormatProvider with
            dev.sinter.files.binary.BinaryFileProvider,
            dev.sinter.files.csv.CsvProvider,
            dev.sinter.files.json.JsonProvider,
            dev.sinter.files.parquet.ParquetProvider,
            dev.sinter.files.text.HiveTextProvider,
            dev.sinter.files.text.TextProvider;
    provides dev.sinter.types.SchemaParser with dev.sinter.parser.SqlSchemaParser;
    provides java.sql.Driver with dev.sinter.jdbc.SinterDriver;
}
