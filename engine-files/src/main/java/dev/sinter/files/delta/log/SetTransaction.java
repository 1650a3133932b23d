package dev.sinter.files.delta.log;

import org.jspecify.annotations.Nullable;

/** How far an application has got, so that it can repeat a write without effect. */
public record SetTransaction(
        String appId, long version, @Nullable Long lastUpdated) implements LogAction {
    static SetTransaction of(JsonObject fields) {
        return new SetTransaction(fields.text("appId"), fields.number("version"), fields.optionalNumber("lastUpdated"));
    }

    @Override
    public String kind() {
        return "txn";
    }

    @Override
    public JsonObject fields() {
        return JsonObject.of("appId", appId, "version", version, "lastUpdated", lastUpdated);
    }
}
