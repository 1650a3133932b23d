package dev.sinter.function;

import org.jspecify.annotations.Nullable;

/** Spark's functions that Sinter leaves out, so that a call of one is not reported as a misspelling. */
public final class OmittedFunctions {
    /** Each feature, and a pattern for the names of its functions. */
    private static final String[][] FEATURES = {
        {"collations", "collate|collation|collations"},
        {"Avro", "(from|to|schema_of)_avro"},
        {"Protobuf", "(from|to)_protobuf"},
        {"geometry", "st_\\w+"},
        {"sketches", "(hll|kll|theta|tuple|approx_top_k)_\\w+|approx_top_k"},
        {"vectors", "vector_(avg|cosine_similarity|inner_product|l2_distance|norm|normalize|sum)"},
        {"timestamps with nanoseconds", "timestamp_nanos|unix_nanos"},
        {"the union of a group's arrays", "collect_union"},
        {"differences of counters", "counter_diff"},
        {"streaming", "stream"},
        {"Python", "python_worker_logs"},
        {"metric views", "measure"},
        {"the SQL path", "current_path"},
        {"the IDENTIFIER clause", "identifier"},
        {"calling Java methods from SQL", "(try_)?reflect|java_method"}
    };

    private OmittedFunctions() {}

    /** The feature that a function belongs to, or null if it is none of these. */
    public static @Nullable String featureOf(String name) {
        for (String[] feature : FEATURES) {
            if (name.matches(feature[1])) {
                return feature[0];
            }
        }
        return null;
    }
}
