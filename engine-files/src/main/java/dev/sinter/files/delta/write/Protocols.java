package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.Protocol;
import dev.sinter.files.delta.log.TableMetadata;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The table features that Sinter can write, and the protocol that a table's columns and properties call for. */
public final class Protocols {
    static final String FEATURE_PREFIX = "delta.feature.";
    static final String CONSTRAINT_PREFIX = "delta.constraints.";
    static final String READER_VERSION = "delta.minreaderversion";
    static final String WRITER_VERSION = "delta.minwriterversion";

    private static final int LISTING_READER = 3;
    private static final int LISTING_WRITER = 7;

    /** What Delta Lake gives a table that asks for nothing. */
    private static final Protocol PLAIN = new Protocol(1, 2, List.of(), List.of());

    private static final Set<String> FOR_READERS = Set.of(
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

    private static final Set<String> FOR_WRITERS =
            Set.of("allowColumnDefaults", "clustering", "domainMetadata", "inCommitTimestamp", "rowTracking");

    private static final Map<String, String> SWITCHED = Map.of(
            "delta.appendOnly", "appendOnly",
            "delta.enableChangeDataFeed", "changeDataFeed",
            "delta.enableDeletionVectors", "deletionVectors",
            "delta.enableInCommitTimestamps", "inCommitTimestamp",
            "delta.enableTypeWidening", "typeWidening");

    private Protocols() {}

    /** Refuses a table that needs more of a writer than Sinter has. */
    public static void checkWritable(Protocol protocol, Path table) {
        if (protocol.minWriterVersion() > LISTING_WRITER) {
            throw SinterException.unsupported(
                    "writing the Delta table " + table + ", which needs writer version " + protocol.minWriterVersion());
        }
        for (String feature : protocol.features()) {
            if (!Protocol.NUMBERED.containsKey(feature)
                    && !FOR_READERS.contains(feature)
                    && !FOR_WRITERS.contains(feature)) {
                throw SinterException.unsupported(
                        "writing the Delta table " + table + ", which has the table feature `" + feature + "`");
            }
        }
    }

    /** The protocol of a new table. */
    public static Protocol lowestFor(TableMetadata metadata) {
        return raised(PLAIN, metadata);
    }

    /** The lowest protocol that has all that another has, and all that a table needs. It is that one if it will do. */
    public static Protocol raised(Protocol old, TableMetadata metadata) {
        Set<String> features = neededBy(metadata);
        Set<String> had = new TreeSet<>(old.features());
        if (!mapsColumns(old)) {
            had.remove("columnMapping");
        }
        features.removeIf(feature -> had.contains(feature) || had.contains(feature + "-preview"));
        int reader = Math.max(old.minReaderVersion(), version(metadata, READER_VERSION, LISTING_READER));
        int writer = Math.max(old.minWriterVersion(), version(metadata, WRITER_VERSION, LISTING_WRITER));
        if (features.isEmpty() && reader == old.minReaderVersion() && writer == old.minWriterVersion()) {
            return old;
        }
        if (reader == 2 && old.minReaderVersion() < 2) {
            features.add("columnMapping");
        }
        for (String feature : features) {
            writer = Math.max(writer, Protocol.NUMBERED.getOrDefault(feature, LISTING_WRITER));
            if (FOR_READERS.contains(feature)) {
                reader = Math.max(reader, Protocol.NUMBERED.containsKey(feature) ? 2 : LISTING_READER);
            }
        }
        features.addAll(had);
        if (writer < LISTING_WRITER && reader < LISTING_READER) {
            return new Protocol(reader, writer, List.of(), List.of());
        }
        reader = features.contains("columnMapping") ? Math.max(2, reader) : reader;
        List<String> read = features.stream().filter(FOR_READERS::contains).toList();
        return new Protocol(reader, LISTING_WRITER, reader < LISTING_READER ? List.of() : read, List.copyOf(features));
    }

    /** It takes both readers and writers, and the version of one side may be high for another feature's sake. */
    private static boolean mapsColumns(Protocol protocol) {
        return (protocol.minReaderVersion() == 2 || protocol.readerFeatures().contains("columnMapping"))
                && (protocol.minWriterVersion() == 5
                        || protocol.minWriterVersion() == 6
                        || protocol.writerFeatures().contains("columnMapping"));
    }

    /** A protocol as SHOW TBLPROPERTIES lists it. */
    public static Map<String, String> asProperties(Protocol protocol) {
        Map<String, String> properties = new TreeMap<>();
        properties.put("delta.minReaderVersion", Integer.toString(protocol.minReaderVersion()));
        properties.put("delta.minWriterVersion", Integer.toString(protocol.minWriterVersion()));
        protocol.writerFeatures().forEach(feature -> properties.put(FEATURE_PREFIX + feature, "supported"));
        return properties;
    }

    /** Whether a property only asks for a protocol, and so is not kept. */
    static boolean isRequest(String property) {
        String key = property.toLowerCase(Locale.ROOT);
        return key.startsWith(FEATURE_PREFIX) || key.equals(READER_VERSION) || key.equals(WRITER_VERSION);
    }

    private static int version(TableMetadata metadata, String key, int highest) {
        String text = metadata.property(key);
        if (text != null && !text.matches("[1-" + highest + "]")) {
            throw TableProperties.invalid(key, "a version from 1 to " + highest, text);
        }
        return text == null ? 1 : Integer.parseInt(text);
    }

    private static Set<String> neededBy(TableMetadata metadata) {
        Set<String> features = new TreeSet<>();
        SWITCHED.forEach((property, feature) -> add(features, feature, metadata.isEnabled(property)));
        add(features, "columnMapping", !metadata.columnMapping().equals("none"));
        add(features, "v2Checkpoint", "v2".equalsIgnoreCase(metadata.property("delta.checkpointPolicy")));
        metadata.configuration().forEach((property, value) -> {
            String key = property.toLowerCase(Locale.ROOT);
            add(features, "checkConstraints", key.startsWith(CONSTRAINT_PREFIX));
            if (key.startsWith(FEATURE_PREFIX)) {
                features.add(requested(property, value));
            }
        });
        DeltaType schema = metadata.schema();
        add(features, "timestampNtz", holds(schema, "timestamp_ntz"));
        add(features, "variantType", holds(schema, "variant") || features.contains("variantShredding"));
        add(features, "invariants", hasField(schema, field -> !field.nullable()));
        add(features, "typeWidening", hasField(schema, field -> field.metadata().get("delta.typeChanges") != null));
        add(
                features,
                "allowColumnDefaults",
                hasField(schema, field -> field.metadata().get("CURRENT_DEFAULT") != null));
        add(features, "domainMetadata", features.contains("rowTracking"));
        return features;
    }

    private static String requested(String property, String value) {
        if (!value.equalsIgnoreCase("supported") && !value.equalsIgnoreCase("enabled")) {
            throw TableProperties.invalid(property, "'supported'", value);
        }
        String name = property.substring(FEATURE_PREFIX.length());
        for (Set<String> known : List.of(Protocol.NUMBERED.keySet(), FOR_READERS, FOR_WRITERS)) {
            for (String feature : known) {
                if (feature.equalsIgnoreCase(name) && !feature.equals("clustering") && !feature.equals("rowTracking")) {
                    return feature;
                }
            }
        }
        throw SinterException.unsupported("adding the table feature `" + name + "` to a Delta table");
    }

    private static void add(Set<String> features, String feature, boolean needed) {
        if (needed) {
            features.add(feature);
        }
    }

    private static boolean holds(DeltaType type, String name) {
        return type instanceof DeltaType.Flat flat
                ? flat.name().equals(name)
                : SchemaEdits.partsOf(type).stream().anyMatch(part -> holds(part, name));
    }

    static boolean hasField(DeltaType type, Predicate<DeltaField> test) {
        return (type instanceof DeltaType.Struct struct
                        && struct.fields().stream().anyMatch(test))
                || SchemaEdits.partsOf(type).stream().anyMatch(part -> hasField(part, test));
    }
}
