package dev.sinter.database;

import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Routine;
import dev.sinter.catalog.View;
import dev.sinter.command.CreateFunction;
import dev.sinter.command.Query;
import dev.sinter.context.Dialect;
import dev.sinter.context.Settings;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.DataType;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Views and SQL functions as the stored catalog has them: as SQL text, with the settings under which it is read. */
final class QueryJson {
    private QueryJson() {}

    static JsonObject of(View view) {
        return JsonObject.of(
                "columns", DefinitionJson.of(view.schema()),
                "queryColumns", view.queryColumns(),
                "settings", view.dialect().toMap(),
                "currentSchema", view.currentSchema(),
                "registeredFunctions", new TreeSet<>(view.functions()),
                "freeTemporaryNames",
                        view.absent().stream().map(EntryName::name).sorted().toList());
    }

    /** The view whose query is a text. */
    static View view(JsonObject json, String sql) {
        Dialect dialect = dialect(json);
        return view(json, ((Query) SqlParser.statement(sql, dialect.zone())).plan(), dialect);
    }

    private static View view(JsonObject json, LogicalPlan query, Dialect dialect) {
        return new View(
                query,
                json.texts("queryColumns"),
                DefinitionJson.columns(json),
                dialect,
                Set.copyOf(json.texts("registeredFunctions")),
                json.text("currentSchema"),
                Set.copyOf(json.texts("freeTemporaryNames").stream()
                        .map(EntryName::temporary)
                        .toList()));
    }

    private static Dialect dialect(JsonObject json) {
        Settings settings = Settings.defaults();
        for (Map.Entry<String, String> setting : json.properties("settings").entrySet()) {
            settings = settings.with(setting.getKey(), setting.getValue());
        }
        return settings.dialect();
    }

    static JsonObject of(Routine routine) {
        Routine.Signature signature = routine.signature();
        return JsonObject.of(
                "schema", routine.id().schema(),
                "name", routine.id().name(),
                "parameters", DefinitionJson.list(signature.parameters(), QueryJson::of),
                "returnsTable", signature.table(),
                "results", DefinitionJson.list(signature.results(), QueryJson::of),
                "inferred", signature.inferred(),
                "comment", routine.characteristics().comment(),
                "deterministic", routine.characteristics().deterministic(),
                "readsData", routine.characteristics().readsData(),
                "sql", routine.bodyText(),
                "body", of(routine.body()),
                "created", routine.created().toString());
    }

    private static JsonObject of(Routine.Slot slot) {
        Routine.Default value = slot.defaultValue();
        return JsonObject.of(
                "name", slot.name(),
                "type", slot.type().ddl(),
                "default", value == null ? null : value.text(),
                "comment", slot.comment());
    }

    static Routine routine(JsonObject json) {
        JsonObject body = JsonObject.from(json.get("body"));
        Dialect dialect = dialect(body);
        boolean table = json.flag("returnsTable", false);
        String sql = json.text("sql");
        LogicalPlan query = function("() " + (table ? "RETURNS TABLE " : "") + "RETURN " + sql, dialect)
                .body();
        return new Routine(
                EntryName.lasting(json.text("schema"), json.text("name")),
                new Routine.Signature(
                        DefinitionJson.each(json, "parameters", slot -> slot(slot, dialect)),
                        table,
                        DefinitionJson.each(json, "results", slot -> slot(slot, dialect)),
                        json.flag("inferred", false)),
                new Routine.Characteristics(json.optionalText("comment"), (Boolean) json.get("deterministic"), (Boolean)
                        json.get("readsData")),
                view(body, query, dialect),
                sql,
                Instant.parse(json.text("created")));
    }

    private static Routine.Slot slot(JsonObject json, Dialect dialect) {
        String sql = json.optionalText("default");
        Routine.Default value = sql == null
                ? null
                : function("(p INT DEFAULT " + sql + ") RETURN 1", dialect)
                        .signature()
                        .parameters()
                        .get(0)
                        .defaultValue();
        return new Routine.Slot(
                json.text("name"), DataType.fromDDL(json.text("type")), value, json.optionalText("comment"));
    }

    private static CreateFunction function(String rest, Dialect dialect) {
        return (CreateFunction) SqlParser.statement("CREATE FUNCTION f" + rest, dialect.zone());
    }
}
