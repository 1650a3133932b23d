package dev.sinter.function.cipher;

import dev.sinter.SinterException;
import dev.sinter.function.text.Utf8;
import dev.sinter.vector.Value;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** One worker's cipher. An encrypted value begins with its initialization vector. No error shows a key or a value. */
final class Aes {
    static final Value NOTHING = new Value();

    private static final int BLOCK_BYTES = 16;
    private static final SecureRandom VECTORS = new SecureRandom();

    private enum Mode {
        ECB(0, "PKCS", "PKCS5Padding"),
        CBC(BLOCK_BYTES, "PKCS", "PKCS5Padding"),
        GCM(12, "NONE", "NoPadding");

        final int vectorBytes;
        final String padding;
        final String javaPadding;

        Mode(int vectorBytes, String padding, String javaPadding) {
            this.vectorBytes = vectorBytes;
            this.padding = padding;
            this.javaPadding = javaPadding;
        }
    }

    private final Mode mode;
    private final Cipher cipher;

    private Aes(Mode mode) {
        this.mode = mode;
        this.cipher = newCipher();
    }

    /** The cipher that a result holder keeps, or a new one if the mode has changed. */
    static Aes of(Value holder, Value modeName, Value paddingName) {
        Mode mode = mode(modeName.string(), paddingName.string());
        Aes aes = holder.state instanceof Aes kept && kept.mode == mode ? kept : new Aes(mode);
        holder.state = aes;
        return aes;
    }

    private static Mode mode(String name, String padding) {
        for (Mode mode : Mode.values()) {
            if (mode.name().equalsIgnoreCase(name)
                    && (padding.equalsIgnoreCase("DEFAULT") || padding.equalsIgnoreCase(mode.padding))) {
                return mode;
            }
        }
        throw SinterException.unsupported(
                        "AES in the mode " + Utf8.excerpt(name) + " with the padding " + Utf8.excerpt(padding))
                .named("UNSUPPORTED_FEATURE.AES_MODE");
    }

    void encrypt(Value plain, Value key, Value givenVector, Value associated, Value out) {
        byte[] vector = new byte[mode.vectorBytes];
        if (givenVector.length == 0) {
            VECTORS.nextBytes(vector);
        } else if (mode == Mode.ECB) {
            throw SinterException.unsupported("an initialization vector in the mode ECB")
                    .named("UNSUPPORTED_FEATURE.AES_MODE_IV");
        } else if (givenVector.length != vector.length) {
            throw invalid(
                    "AES_IV_LENGTH",
                    "An initialization vector for " + mode + " has " + vector.length + " bytes, not "
                            + givenVector.length);
        } else {
            System.arraycopy(givenVector.bytes, givenVector.offset, vector, 0, vector.length);
        }
        // The JDK refuses to encrypt twice running with one cipher, key and vector.
        Cipher used = mode == Mode.GCM && givenVector.length > 0 ? newCipher() : cipher;
        byte[] result = out.buffer((long) vector.length + plain.length + BLOCK_BYTES);
        System.arraycopy(vector, 0, result, 0, vector.length);
        try {
            start(used, Cipher.ENCRYPT_MODE, key, vector, 0, associated);
            int length = used.doFinal(plain.bytes, plain.offset, plain.length, result, vector.length);
            out.setBytes(result, 0, vector.length + length);
        } catch (GeneralSecurityException e) {
            throw SinterException.from(e);
        }
    }

    void decrypt(Value encrypted, Value key, Value associated, Value out) {
        int length = encrypted.length - mode.vectorBytes;
        if (length < (mode == Mode.GCM ? BLOCK_BYTES : 0)) {
            throw invalid("AES_CRYPTO_ERROR", "The value is too short to have been encrypted in the mode " + mode);
        }
        byte[] result = out.buffer(length);
        try {
            start(cipher, Cipher.DECRYPT_MODE, key, encrypted.bytes, encrypted.offset, associated);
            out.setBytes(
                    result, 0, cipher.doFinal(encrypted.bytes, encrypted.offset + mode.vectorBytes, length, result, 0));
        } catch (GeneralSecurityException e) {
            throw invalid(
                    "AES_CRYPTO_ERROR",
                    "Cannot decrypt the value: it is damaged, or was encrypted with another key or in another way");
        }
    }

    private void start(Cipher used, int direction, Value key, byte[] vector, int vectorAt, Value associated)
            throws GeneralSecurityException {
        if (key.length != 16 && key.length != 24 && key.length != 32) {
            throw invalid("AES_KEY_LENGTH", "A key for AES has 16, 24 or 32 bytes, not " + key.length);
        }
        if (associated.length > 0 && mode != Mode.GCM) {
            throw SinterException.unsupported("associated data in the mode " + mode)
                    .named("UNSUPPORTED_FEATURE.AES_MODE_AAD");
        }
        AlgorithmParameterSpec parameters = switch (mode) {
            case ECB -> null;
            case CBC -> new IvParameterSpec(vector, vectorAt, mode.vectorBytes);
            case GCM -> new GCMParameterSpec(BLOCK_BYTES * Byte.SIZE, vector, vectorAt, mode.vectorBytes);
        };
        used.init(direction, new SecretKeySpec(key.bytes, key.offset, key.length, "AES"), parameters);
        if (associated.length > 0) {
            used.updateAAD(associated.bytes, associated.offset, associated.length);
        }
    }

    private Cipher newCipher() {
        try {
            return Cipher.getInstance("AES/" + mode + "/" + mode.javaPadding);
        } catch (GeneralSecurityException e) {
            throw SinterException.unsupported("AES in the mode " + mode + ", which this JVM does not provide");
        }
    }

    private static SinterException invalid(String condition, String reason) {
        return new SinterException("22023", reason).named("INVALID_PARAMETER_VALUE." + condition);
    }
}
