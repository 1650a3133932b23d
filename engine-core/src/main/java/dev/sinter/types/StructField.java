package dev.sinter.types;

import java.util.Objects;

/** A field of a {@link StructType}, as in {@code new StructField("id", DataTypes.LongType, false)}. */
public record StructField(String name, DataType dataType, boolean nullable, Metadata metadata) {
    /** Refuses nulls. */
    public StructField {
        Objects.requireNonNull(name, "name");
        Objects.requireNonNull(dataType, "dataType");
        metadata = Objects.requireNonNullElse(metadata, Metadata.empty());
    }

    public StructField(String name, DataType dataType, boolean nullable) {
        this(name, dataType, nullable, Metadata.empty());
    }

    /** The field as CREATE TABLE lists it. */
    public String toDDL() {
        return TypeText.name(name) + " " + TypeText.ddl(dataType) + (nullable ? "" : " NOT NULL");
    }

    @Override
    public String toString() {
        return "StructField(" + name + "," + dataType + "," + nullable + ")";
    }
}
