package dev.sinter.function.cipher;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** AES, whose encrypted values are those of Spark. */
public final class AesFunctions {
    public static final String NAMES = "aes_encrypt aes_decrypt try_aes_decrypt";

    private AesFunctions() {}

    @SqlFunction(
            names = "aes_encrypt",
            takes = "binary, binary, string = 'GCM', string = 'DEFAULT', binary?, binary?",
            returns = "binary",
            description = "Encrypts with a key of 16, 24 or 32 bytes in the mode GCM, CBC or ECB. After the padding"
                    + " come an initialization vector, which is otherwise random, and GCM's associated data.",
            example = "hex(aes_encrypt('a', '0123456789abcdef', 'ECB')) => 0950013D77ED2905CE50637ECA5442EE")
    public static Expression aesEncrypt(Arguments call) {
        // Each row must get a vector of its own, or equal values could be told from their encrypted forms.
        boolean repeats =
                (call.get(2).foldable() && call.constant(2).value().string().equalsIgnoreCase("ECB"))
                        || (call.size() > 4
                                && call.get(4).foldable()
                                && call.constant(4).value().length > 0);
        return call.call(AtomicType.BINARY, Implementation.of(AesFunctions.class, repeats ? "encrypt" : "encryptAnew"));
    }

    @SqlFunction(
            names = "aes_decrypt try_aes_decrypt",
            takes = "binary, binary, string = 'GCM', string = 'DEFAULT', binary?",
            returns = "binary",
            description = "Reverses aes_encrypt, given the key, the mode, the padding and GCM's associated data. Where"
                    + " that fails, try_aes_decrypt gives NULL.",
            example = "string(aes_decrypt(aes_encrypt('a', '0123456789abcdef'), '0123456789abcdef')) => a")
    public static Expression aesDecrypt(Arguments call) {
        return call.call(
                AtomicType.BINARY,
                Implementation.of(AesFunctions.class, call.name().startsWith("try_") ? "tryDecrypt" : "decrypt"));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void encrypt(Value[] arguments, Value out) {
        if (!givesNull(arguments, out)) {
            Aes.of(out, arguments[2], arguments[3])
                    .encrypt(arguments[0], arguments[1], optional(arguments, 4), optional(arguments, 5), out);
        }
    }

    @Scalar(canFail = true, returnsNull = true, deterministic = false)
    public static void encryptAnew(Value[] arguments, Value out) {
        encrypt(arguments, out);
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void decrypt(Value[] arguments, Value out) {
        if (!givesNull(arguments, out)) {
            Aes.of(out, arguments[2], arguments[3]).decrypt(arguments[0], arguments[1], optional(arguments, 4), out);
        }
    }

    @Scalar(returnsNull = true)
    public static void tryDecrypt(Value[] arguments, Value out) {
        try {
            decrypt(arguments, out);
        } catch (SinterException e) {
            if (!e.sqlState().equals("22023") && !e.sqlState().equals("0A000")) {
                throw e;
            }
            out.setNull();
        }
    }

    private static boolean givesNull(Value[] arguments, Value out) {
        for (Value argument : arguments) {
            out.isNull |= argument.isNull;
        }
        return out.isNull;
    }

    private static Value optional(Value[] arguments, int index) {
        return index < arguments.length ? arguments[index] : Aes.NOTHING;
    }
}
