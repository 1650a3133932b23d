package dev.sinter.files.delta.log;

import java.util.Objects;

/** The state of a table feature or of an application, under a name. */
public record DomainMetadata(String domain, String configuration, boolean removed) implements LogAction {
    static DomainMetadata of(JsonObject fields) {
        return new DomainMetadata(
                fields.text("domain"),
                Objects.requireNonNullElse(fields.optionalText("configuration"), ""),
                fields.flag("removed", false));
    }

    @Override
    public String kind() {
        return "domainMetadata";
    }

    @Override
    public JsonObject fields() {
        return JsonObject.of("domain", domain, "configuration", configuration, "removed", removed);
    }
}
