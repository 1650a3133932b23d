/** Describes the shaded jar, which holds all engine modules; so it is added after shading, and javac never sees it. */
module dev.sinter {
    requires transitive java.sql;
    requires java.logging;
    requires java.sql.rowset;

    exports dev.sinter;
    exports dev.sinter.jdbc;
    exports dev.sinter.metrics;
    exports dev.sinter.types;
    exports dev.sinter.vector;

    // For table sources, functions and optimizer rules. CompiledClass exports the rest to generated code alone.
    exports dev.sinter.aggregate;
    exports dev.sinter.context;
    exports dev.sinter.expression;
    exports dev.sinter.expression.lambda;
    exports dev.sinter.extension;
    exports dev.sinter.plan;
    exports dev.sinter.source;
    exports dev.sinter.tree;

    uses dev.sinter.types.SchemaParser;

    provides dev.sinter.types.SchemaParser with dev.sinter.parser.SqlSchemaParser;
    provides java.sql.Driver with dev.sinter.jdbc.SinterDriver;
}
