package dev.sinter.connect.translate;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.Relation;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.IdentityHashMap;

/**
 * Tells the relations of a request apart by what they say. A plan id alone will not do, since two processes may share a
 * session and count alike. An input counts by its own fingerprint, so each byte of the request is hashed once.
 */
final class Fingerprints {
    /** {@code ownBytes} is the size of the message without its inputs. */
    record Fingerprint(ByteString hash, int ownBytes) {}

    private final IdentityHashMap<Relation, Fingerprint> known = new IdentityHashMap<>();

    Fingerprint of(Relation relation) {
        Fingerprint fingerprint = known.get(relation);
        if (fingerprint == null) {
            try {
                fingerprint = compute(relation);
            } catch (IOException | NoSuchAlgorithmException e) {
                throw SinterException.from(e);
            }
            known.put(relation, fingerprint);
        }
        return fingerprint;
    }

    private Fingerprint compute(Relation relation) throws IOException, NoSuchAlgorithmException {
        int kind = relation.getRelTypeCase().getNumber();
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        digest.update(ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .putLong(relation.getCommon().getPlanId())
                .putInt(kind)
                .array());
        FieldDescriptor set = Relation.getDescriptor().findFieldByNumber(kind);
        Message own = set == null ? relation : withoutInputs((Message) relation.getField(set), digest);
        own.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return new Fingerprint(ByteString.copyFrom(digest.digest()), own.getSerializedSize());
    }

    private Message withoutInputs(Message body, MessageDigest digest) {
        Message.Builder rest = null;
        for (FieldDescriptor field : body.getDescriptorForType().getFields()) {
            if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
                    && field.getMessageType().equals(Relation.getDescriptor())
                    && !field.isRepeated()
                    && body.hasField(field)) {
                digest.update((byte) field.getNumber());
                digest.update(of((Relation) body.getField(field)).hash().asReadOnlyByteBuffer());
                rest = (rest == null ? body.toBuilder() : rest).clearField(field);
            }
        }
        return rest == null ? body : rest.build();
    }
}
