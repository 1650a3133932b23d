package dev.sinter.files.delta.log;

/** An action that is no part of a snapshot: {@code cdc}, {@code sidecar}, {@code checkpointMetadata}, or an unknown one. */
public record OtherAction(String kind, JsonObject fields) implements LogAction {}
