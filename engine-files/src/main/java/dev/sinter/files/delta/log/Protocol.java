package dev.sinter.files.delta.log;

import dev.sinter.SinterException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What a program must know to read and to write a table. Features are listed from reader version 3 and writer version 7. */
public record Protocol(
        int minReaderVersion, int minWriterVersion, List<String> readerFeatures, List<String> writerFeatures)
        implements LogAction {
    private static final Set<String> READABLE = Set.of(
            "columnMapping",
            "deletionVectors",
            "timestampNtz",
            "typeWidening",
            "typeWidening-preview",
            "v2Checkpoint",
            "vacuumProtocolCheck",
            "variantType",
            "variantType-preview",
            "variantShredding",
            "variantShredding-preview");

    /** The features that came before tables listed theirs, by the writer version that implies each. */
    public static final Map<String, Integer> NUMBERED = Map.of(
            "appendOnly", 2,
            "invariants", 2,
            "checkConstraints", 3,
            "changeDataFeed", 4,
            "generatedColumns", 4,
            "columnMapping", 5,
            "identityColumns", 6);

    static Protocol of(JsonObject fields) {
        return new Protocol(
                (int) Math.min(Integer.MAX_VALUE, fields.number("minReaderVersion")),
                (int) Math.min(Integer.MAX_VALUE, fields.number("minWriterVersion")),
                fields.texts("readerFeatures"),
                fields.texts("writerFeatures"));
    }

    @Override
    public String kind() {
        return "protocol";
    }

    @Override
    public JsonObject fields() {
        return JsonObject.of(
                "minReaderVersion",
                (long) minReaderVersion,
                "minWriterVersion",
                (long) minWriterVersion,
                "readerFeatures",
                minReaderVersion >= 3 ? readerFeatures : null,
                "writerFeatures",
                minWriterVersion >= 7 ? writerFeatures : null);
    }

    /** All features, whether they are listed or follow from the versions, by name. */
    public Set<String> features() {
        Set<String> features = new TreeSet<>(readerFeatures);
        features.addAll(writerFeatures);
        NUMBERED.forEach((feature, version) -> {
            if (version <= minWriterVersion && minWriterVersion < 7) {
                features.add(feature);
            }
        });
        if (minReaderVersion == 2) {
            features.add("columnMapping");
        }
        return features;
    }

    /** Refuses a table that needs more of a reader than Sinter has. */
    public void checkReadable(Path table) {
        if (minReaderVersion > 3) {
            throw SinterException.unsupported(
                    "reading the Delta table " + table + ", which needs reader version " + minReaderVersion);
        }
        for (String feature : readerFeatures) {
            if (!READABLE.contains(feature)) {
                throw SinterException.unsupported(
                        "reading the Delta table " + table + ", which has the table feature `" + feature + "`");
            }
        }
    }
}
