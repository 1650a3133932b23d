package dev.sinter.connect.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.Metadata;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The secret that every call must show. */
final class Token {
    private static final int BYTES = 24;
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    /** Clients of Spark 3.5 send a {@code token} only over TLS, but any other parameter of a URL as a header. */
    private static final Metadata.Key<String> PLAIN = Metadata.Key.of("x-token", Metadata.ASCII_STRING_MARSHALLER);

    private final String text;

    Token() {
        byte[] random = new byte[BYTES];
        new SecureRandom().nextBytes(random);
        text = HexFormat.of().formatHex(random);
    }

    String text() {
        return text;
    }

    boolean isIn(Metadata headers) {
        return matches("Bearer " + text, headers.get(AUTHORIZATION)) || matches(text, headers.get(PLAIN));
    }

    /** Its time does not depend on how much of the secret was guessed. */
    private static boolean matches(String secret, @Nullable String shown) {
        return shown != null && MessageDigest.isEqual(secret.getBytes(UTF_8), shown.getBytes(UTF_8));
    }
}
