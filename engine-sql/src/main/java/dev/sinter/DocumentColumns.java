package dev.sinter;

import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The JSON and CSV functions of {@link Functions}. */
public abstract class DocumentColumns extends CollectionColumns {
    DocumentColumns() {}

    public static Column from_csv(Column csv, DataType schema) {
        return Calls.call("from_csv", csv, schemaText(schema));
    }

    public static Column from_csv(Column csv, String schema) {
        return Calls.call("from_csv", csv, schema);
    }

    public static Column from_csv(Column csv, Column schema) {
        return Calls.call("from_csv", csv, schema);
    }

    public static Column from_csv(Column csv, DataType schema, Map<String, String> options) {
        return withOptions("from_csv", options, csv, schemaText(schema));
    }

    public static Column from_csv(Column csv, String schema, Map<String, String> options) {
        return withOptions("from_csv", options, csv, schema);
    }

    public static Column from_csv(Column csv, Column schema, Map<String, String> options) {
        return withOptions("from_csv", options, csv, schema);
    }

    public static Column from_json(Column json, DataType schema) {
        return Calls.call("from_json", json, schemaText(schema));
    }

    public static Column from_json(Column json, String schema) {
        return Calls.call("from_json", json, schema);
    }

    public static Column from_json(Column json, Column schema) {
        return Calls.call("from_json", json, schema);
    }

    public static Column from_json(Column json, DataType schema, Map<String, String> options) {
        return withOptions("from_json", options, json, schemaText(schema));
    }

    public static Column from_json(Column json, String schema, Map<String, String> options) {
        return withOptions("from_json", options, json, schema);
    }

    public static Column from_json(Column json, Column schema, Map<String, String> options) {
        return withOptions("from_json", options, json, schema);
    }

    public static Column get_json_object(Column json, String path) {
        return Calls.call("get_json_object", json, path);
    }

    public static Column json_array_length(Column json) {
        return Calls.call("json_array_length", json);
    }

    public static Column json_object_keys(Column json) {
        return Calls.call("json_object_keys", json);
    }

    public static Column json_tuple(Column json, String... fields) {
        return Calls.of("json_tuple", Calls.prepend(json, fields));
    }

    public static Column schema_of_csv(String sample) {
        return Calls.call("schema_of_csv", sample);
    }

    public static Column schema_of_csv(Column sample) {
        return Calls.call("schema_of_csv", sample);
    }

    public static Column schema_of_csv(Column sample, Map<String, String> options) {
        return withOptions("schema_of_csv", options, sample);
    }

    public static Column schema_of_json(String sample) {
        return Calls.call("schema_of_json", sample);
    }

    public static Column schema_of_json(Column sample) {
        return Calls.call("schema_of_json", sample);
    }

    public static Column schema_of_json(Column sample, Map<String, String> options) {
        return withOptions("schema_of_json", options, sample);
    }

    public static Column to_csv(Column value) {
        return Calls.call("to_csv", value);
    }

    public static Column to_csv(Column value, Map<String, String> options) {
        return withOptions("to_csv", options, value);
    }

    public static Column to_json(Column value) {
        return Calls.call("to_json", value);
    }

    public static Column to_json(Column value, Map<String, String> options) {
        return withOptions("to_json", options, value);
    }

    private static String schemaText(DataType schema) {
        return schema.asNullable().ddl();
    }

    private static Column withOptions(String function, Map<String, String> options, Object... arguments) {
        List<Object> all = new ArrayList<>(List.of(arguments));
        if (!options.isEmpty()) {
            all.add(options);
        }
        return Calls.of(function, all);
    }
}
