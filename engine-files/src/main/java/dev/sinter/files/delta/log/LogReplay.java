package dev.sinter.files.delta.log;

import dev.sinter.SinterException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds actions up to a snapshot. Of two that concern the same thing, the later counts. */
final class LogReplay {
    private final Path root;
    private final Map<String, AddFile> files = new LinkedHashMap<>();
    private final Map<String, RemoveFile> tombstones = new LinkedHashMap<>();
    private final Map<String, SetTransaction> transactions = new LinkedHashMap<>();
    private final Map<String, DomainMetadata> domains = new LinkedHashMap<>();
    private @Nullable Protocol protocol;
    private @Nullable TableMetadata metadata;
    private @Nullable CommitInfo commitInfo;

    LogReplay(Path root) {
        this.root = root;
    }

    LogReplay(DeltaSnapshot start) {
        this(start.root());
        protocol = start.protocol();
        metadata = start.metadata();
        start.files().forEach(file -> files.put(file.key(), file));
        start.tombstones().forEach(file -> tombstones.put(file.key(), file));
        transactions.putAll(start.transactions());
        domains.putAll(start.domains());
    }

    void startCommit() {
        commitInfo = null;
    }

    /** What the last commit says about itself, or null. */
    @Nullable
    CommitInfo commitInfo() {
        return commitInfo;
    }

    int files() {
        return files.size();
    }

    void accept(LogAction action) {
        if (action instanceof AddFile file) {
            String key = file.key();
            tombstones.remove(key);
            files.put(key, file);
        } else if (action instanceof RemoveFile file) {
            String key = file.key();
            files.remove(key);
            tombstones.put(key, file);
        } else if (action instanceof CommitInfo info) {
            commitInfo = info;
        } else if (action instanceof Protocol next) {
            protocol = next;
        } else if (action instanceof TableMetadata next) {
            metadata = next;
        } else if (action instanceof SetTransaction transaction) {
            transactions.put(transaction.appId(), transaction);
        } else if (action instanceof DomainMetadata domain) {
            domains.compute(domain.domain(), (name, old) -> domain.removed() ? null : domain);
        }
    }

    void checkWhole(long version) {
        if (protocol == null || metadata == null) {
            throw new SinterException(
                    "58030",
                    "The log of the Delta table " + root + " is damaged: up to version " + version + " it has no "
                            + (protocol == null ? "protocol" : "metadata"));
        }
    }

    DeltaSnapshot snapshot(long version, long timestamp, long checkpointVersion) {
        checkWhole(version);
        Objects.requireNonNull(protocol).checkReadable(root);
        return new DeltaSnapshot(
                root,
                version,
                timestamp,
                protocol,
                Objects.requireNonNull(metadata),
                List.copyOf(files.values()),
                List.copyOf(tombstones.values()),
                Collections.unmodifiableMap(transactions),
                Collections.unmodifiableMap(domains),
                checkpointVersion);
    }
}
