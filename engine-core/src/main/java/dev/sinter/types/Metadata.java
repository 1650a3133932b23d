package dev.sinter.types;

/** The last argument of Spark's constructor of {@link StructField}. Fields carry no metadata, so it is always empty. */
public record Metadata() {
    public static Metadata empty() {
        return new Metadata();
    }
}
