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

    /** Clients send a URL's parameter that they do not know as a header. */
    private static final Metadata.Key<String> PLAIN = Metadata.Key.of("x-token", Metadata.ASCII_STRING_MARSHALLER);

    private final String text;

    Token() {
        byte[] random = new byte[BYTES];
        new SecureRandom().nextBytes(random);
        text = HexFormat.of().formatHex(random);
    }

    /**
     * Spark's own parameter, {@code token}, is always accepted, but is given out only with TLS. It makes clients of Spark
     * 3.5 insist on TLS, and PySpark start a thread for each call, which slows a small query by a third.
     */
    String urlParameters(boolean tls) {
        return (tls ? ";use_ssl=true;token=" : ";" + PLAIN.name() + "=") + text;
    }

    boolean isIn(Metadata headers) {
        return matches("Bearer " + text, headers.get(AUTHORIZATION)) || matches(text, headers.get(PLAIN));
    }

    /** Its time does not depend on how much of the secret was guessed. */
    private static boolean matches(String secret, @Nullable String shown) {
        return shown != null && MessageDigest.isEqual(secret.getBytes(UTF_8), shown.getBytes(UTF_8));
    }
}
