package dev.sinter.connect.service;

import dev.sinter.SinterException;
import dev.sinter.connect.client.Artifacts;
import dev.sinter.connect.proto.AddArtifactsRequest;
import dev.sinter.connect.proto.AddArtifactsRequest.ArtifactChunk;
import dev.sinter.connect.proto.AddArtifactsResponse;
import dev.sinter.context.Cancellation;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** One call that uploads artifacts, each whole or in chunks. Its methods are called one after another. */
final class ArtifactUpload {
    private final ServedCall call;
    private final Sessions sessions;
    private final AddArtifactsResponse.Builder response = AddArtifactsResponse.newBuilder();
    private Sessions.@Nullable SessionKey key;

    /** The artifact whose chunks are arriving. */
    private Artifacts.@Nullable Upload upload;

    private String name = "";
    private long chunksLeft;
    private boolean intact;
    private boolean ended;

    ArtifactUpload(ServedCall call, Sessions sessions) {
        this.call = call;
        this.sessions = sessions;
    }

    void receive(Request bytes) {
        if (ended) {
            return;
        }
        AddArtifactsRequest request = bytes.read(AddArtifactsRequest.parser());
        if (key == null) {
            key = Sessions.SessionKey.of(request.getUserContext(), request.getSessionId());
            response.setSessionId(request.getSessionId());
        }
        String knownAs = response.getServerSideSessionId().isEmpty()
                ? request.getClientObservedServerSideSessionId()
                : response.getServerSideSessionId();
        ServedSession session = sessions.enter(key, knownAs, call.connection(), true);
        try {
            response.setServerSideSessionId(session.serverId());
            session.client().state().within(new Cancellation(), () -> {
                take(request, session.client().artifacts());
                return this;
            });
        } finally {
            session.leave();
        }
        call.askForMessage();
    }

    private void take(AddArtifactsRequest request, Artifacts artifacts) {
        switch (request.getPayloadCase()) {
            case BATCH -> {
                for (AddArtifactsRequest.SingleChunkArtifact whole :
                        request.getBatch().getArtifactsList()) {
                    begin(artifacts, whole.getName(), whole.getData().getData().size(), 1);
                    append(whole.getData());
                }
            }
            case BEGIN_CHUNK -> {
                AddArtifactsRequest.BeginChunkedArtifact first = request.getBeginChunk();
                begin(artifacts, first.getName(), first.getTotalBytes(), first.getNumChunks());
                append(first.getInitialChunk());
            }
            case CHUNK -> append(request.getChunk());
            default -> throw new SinterException("08P01", "A message of an upload has no artifact");
        }
    }

    private void begin(Artifacts artifacts, String artifact, long size, long chunks) {
        checkNoneIsPartial();
        upload = artifacts.begin(artifact, size);
        name = artifact;
        chunksLeft = chunks;
        intact = true;
    }

    private void append(ArtifactChunk chunk) {
        Artifacts.Upload current = upload;
        if (current == null) {
            throw new SinterException("08P01", "A chunk has come that belongs to no artifact");
        }
        CRC32 checksum = new CRC32();
        checksum.update(chunk.getData().asReadOnlyByteBuffer());
        intact &= checksum.getValue() == chunk.getCrc();
        current.append(chunk.getData());
        if (--chunksLeft <= 0) {
            upload = null;
            try (current) {
                if (intact) {
                    current.keep();
                }
            }
            response.addArtifactsBuilder().setName(name).setIsCrcSuccessful(intact);
        }
    }

    private void checkNoneIsPartial() {
        if (upload != null) {
            throw new SinterException("08P01", "The artifact " + name + " lacks " + chunksLeft + " of its chunks");
        }
    }

    /** The client has sent all. */
    void finish() {
        if (!ended) {
            checkNoneIsPartial();
            call.answer(response.build());
        }
    }

    /** Drops the artifact that has not arrived whole, and ignores what is still to come. */
    void abandon() {
        ended = true;
        if (upload != null) {
            upload.close();
            upload = null;
        }
    }
}
