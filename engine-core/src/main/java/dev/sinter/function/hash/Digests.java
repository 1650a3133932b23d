package dev.sinter.function.hash;

import dev.sinter.SinterException;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.encoding.Hexadecimal;
import dev.sinter.function.text.LastValueCache;
import dev.sinter.function.text.ResultBytes;
import dev.sinter.function.text.Utf8;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.security.DigestException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The JDK's digests, of which each worker keeps its own. */
public final class Digests {
    public static final String NAMES = "md5 sha sha1 sha2 hmac crc32";

    private static final int LONGEST_DIGEST = 64;

    private Digests() {}

    @SqlFunction(
            names = "md5",
            takes = "binary",
            returns = "string",
            description = "The MD5 digest in hexadecimal.",
            example = "md5('abc') => 900150983cd24fb0d6963f7d28e17f72")
    @Scalar
    public static void md5(byte[] bytes, int offset, int length, Value out) {
        digest("MD5", bytes, offset, length, out);
    }

    @SqlFunction(
            names = "sha sha1",
            takes = "binary",
            returns = "string",
            description = "The SHA-1 digest in hexadecimal.",
            example = "sha1('abc') => a9993e364706816aba3e25717850c26c9cd0d89d")
    @Scalar
    public static void sha1(byte[] bytes, int offset, int length, Value out) {
        digest("SHA-1", bytes, offset, length, out);
    }

    @SqlFunction(
            names = "sha2",
            takes = "binary, int",
            returns = "string",
            description = "The SHA-2 digest of 224, 256 (or 0), 384 or 512 bits in hexadecimal; NULL for other sizes.",
            example = "sha2('abc', 224) => 23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7")
    @Scalar(returnsNull = true)
    public static void sha2(byte[] bytes, int offset, int length, int bits, Value out) {
        switch (bits) {
            case 224 -> digest("SHA-224", bytes, offset, length, out);
            case 0, 256 -> digest("SHA-256", bytes, offset, length, out);
            case 384 -> digest("SHA-384", bytes, offset, length, out);
            case 512 -> digest("SHA-512", bytes, offset, length, out);
            default -> out.setNull();
        }
    }

    private static void digest(String algorithm, byte[] bytes, int offset, int length, Value out) {
        try {
            MessageDigest digest = out.state instanceof MessageDigest kept
                            && kept.getAlgorithm().equals(algorithm)
                    ? kept
                    : MessageDigest.getInstance(algorithm);
            out.state = digest;
            digest.update(bytes, offset, length);
            byte[] target = out.buffer(2 * LONGEST_DIGEST);
            Hexadecimal.ofDigest(target, digest.digest(target, 0, LONGEST_DIGEST), out);
        } catch (NoSuchAlgorithmException e) {
            throw SinterException.unsupported(algorithm + ", which this JVM does not provide");
        } catch (DigestException e) {
            throw SinterException.from(e);
        }
    }

    @SqlFunction(
            names = "hmac",
            takes = "binary, binary, string = 'SHA-256'",
            returns = "binary",
            nullable = true,
            description =
                    "The keyed hash of a message, given the key first, by SHA-224, SHA-256, SHA-384, SHA-512, SHA-1 or MD5.",
            example = "hex(hmac('k', 'm', 'MD5')) => ED7E724D3A91554AAA2043041D9C5305")
    @Scalar(canFail = true)
    public static void hmac(
            byte[] key,
            int keyAt,
            int keyLength,
            byte[] message,
            int at,
            int length,
            byte[] name,
            int nameAt,
            int nameLength,
            Value out) {
        if (keyLength == 0) {
            throw new SinterException("22023", "The key of hmac is empty");
        }
        Mac mac = LastValueCache.get(out, Mac.class, name, nameAt, nameLength, Digests::mac);
        try {
            mac.init(new SecretKeySpec(key, keyAt, keyLength, mac.getAlgorithm()));
            mac.update(message, at, length);
            mac.doFinal(out.buffer(LONGEST_DIGEST), 0);
        } catch (GeneralSecurityException e) {
            throw SinterException.from(e);
        }
        ResultBytes.finish(out, mac.getMacLength());
    }

    private static Mac mac(String name) {
        String algorithm = name.toUpperCase(Locale.ROOT).replace("SHA-", "SHA");
        if (!List.of("SHA224", "SHA256", "SHA384", "SHA512", "SHA1", "MD5").contains(algorithm)) {
            throw new SinterException(
                    "22023",
                    Utf8.excerpt(name)
                            + " is none of hmac's algorithms: SHA-224, SHA-256, SHA-384, SHA-512, SHA-1, MD5");
        }
        try {
            return Mac.getInstance("Hmac" + algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw SinterException.unsupported("hmac by " + algorithm + ", which this JVM does not provide");
        }
    }

    @SqlFunction(
            names = "crc32",
            takes = "binary",
            returns = "bigint",
            bounds = {0, 0xFFFFFFFFL},
            description = "The CRC-32 checksum.",
            example = "crc32('123456789') => 3421780262")
    @Scalar(returnsNull = true, nulls = "present")
    public static long crc32(byte[] bytes, int offset, int length, Value out) {
        CRC32 checksum = out.state instanceof CRC32 kept ? kept : new CRC32();
        out.state = checksum;
        checksum.reset();
        checksum.update(bytes, offset, length);
        return checksum.getValue();
    }
}
