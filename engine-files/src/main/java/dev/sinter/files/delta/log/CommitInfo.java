package dev.sinter.files.delta.log;

import org.jspecify.annotations.Nullable;

/** What a commit says about itself. A writer may put anything here. */
public record CommitInfo(JsonObject fields) implements LogAction {
    @Override
    public String kind() {
        return "commitInfo";
    }

    /** The commit's time in a table that keeps its times in the commits, or null. */
    public @Nullable Long inCommitTimestamp() {
        return fields.get("inCommitTimestamp") instanceof Long time ? time : null;
    }
}
