package dev.sinter.types;

import java.util.Objects;
import java.util.Optional;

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

    /** The comment, which is kept in the metadata. */
    public Optional<String> getComment() {
        return metadata.entries().get("comment") instanceof String comment ? Optional.of(comment) : Optional.empty();
    }

    public StructField withComment(String comment) {
        MetadataBuilder notes = new MetadataBuilder().withMetadata(metadata).putString("comment", comment);
        return new StructField(name, dataType, nullable, notes.build());
    }

    /** The field as CREATE TABLE lists it. */
    public String toDDL() {
        return TypeText.name(name) + " " + TypeText.ddl(dataType) + (nullable ? "" : " NOT NULL")
                + TypeText.comment(this);
    }

    @Override
    public String toString() {
        return "StructField(" + name + "," + dataType + "," + nullable + ")";
    }
}
