package dev.sinter.function.variant;

import dev.sinter.variant.binary.VariantPath;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The path of a call's last row, which is parsed again only when its text changes. */
final class LastPath {
    private byte[] text = {'$'};
    private VariantPath path = VariantPath.of("$");

    VariantPath of(byte[] bytes, int offset, int length) {
        if (!Arrays.equals(text, 0, text.length, bytes, offset, offset + length)) {
            path = VariantPath.of(new String(bytes, offset, length, StandardCharsets.UTF_8));
            text = Arrays.copyOfRange(bytes, offset, offset + length);
        }
        return path;
    }
}
