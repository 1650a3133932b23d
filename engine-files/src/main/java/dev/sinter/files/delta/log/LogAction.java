package dev.sinter.files.delta.log;

/** One line of a commit, or one row of a checkpoint. Times are milliseconds since 1970. */
public sealed interface LogAction
        permits Protocol, TableMetadata, AddFile, RemoveFile, SetTransaction, DomainMetadata, CommitInfo, OtherAction {
    /** The action's name in the log, such as {@code add}. */
    String kind();

    /** Its fields, named as in the log. */
    JsonObject fields();

    /** Its line in a commit, without the line break. */
    default String json() {
        return JsonObject.of(kind(), fields()).json();
    }

    static LogAction of(String kind, JsonObject fields) {
        return switch (kind) {
            case "add" -> AddFile.of(fields);
            case "remove" -> RemoveFile.of(fields);
            case "protocol" -> Protocol.of(fields);
            case "metaData" -> TableMetadata.of(fields);
            case "txn" -> SetTransaction.of(fields);
            case "domainMetadata" -> DomainMetadata.of(fields);
            case "commitInfo" -> new CommitInfo(fields);
            default -> new OtherAction(kind, fields);
        };
    }
}
