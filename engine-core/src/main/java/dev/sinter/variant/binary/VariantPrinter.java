package dev.sinter.variant.binary;

import dev.sinter.text.JsonEscapes;
import dev.sinter.text.TextFormatters;
import dev.sinter.vector.Value;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;

/** Writes variants as JSON, for one worker. What JSON has no type for becomes a string. */
public final class VariantPrinter {
    /** Apart, since few variants hold a timestamp. */
    private static final class Timestamps {
        static final DateTimeFormatter LOCAL = new DateTimeFormatterBuilder()
                .append(DateTimeFormatter.ISO_LOCAL_DATE)
                .appendLiteral(' ')
                .append(DateTimeFormatter.ISO_LOCAL_TIME)
                .toFormatter(Locale.ROOT);

        static final DateTimeFormatter ZONED = new DateTimeFormatterBuilder()
                .append(LOCAL)
                .appendOffset("+HH:MM", "+00:00")
                .toFormatter(Locale.ROOT);
    }

    private final ZoneId zone;
    private final Variant whole = new Variant();
    private final Value held = new Value();
    private final Value text = new Value();
    private Value out = text;
    private int size;

    /** Timestamps are shown with their offset in this zone. */
    public VariantPrinter(ZoneId zone) {
        this.zone = zone;
    }

    /** The text that shows a variant in results and messages. */
    public static String text(Value variant) {
        return new VariantPrinter(ZoneOffset.UTC).print(variant, new Value()).string();
    }

    public Value print(Value variant, Value target) {
        return print(whole, whole.load(variant), target);
    }

    /** Writes one value of a variant into a holder's own array. */
    public Value print(Variant variant, int at, Value target) {
        out = target;
        size = 0;
        write(variant, at);
        return target.setBytes(target.buffer(size), 0, size);
    }

    private void write(Variant variant, int at) {
        VariantKind kind = variant.kind(at);
        if (!kind.isContainer()) {
            scalar(variant, at, kind);
            return;
        }
        put(kind == VariantKind.ARRAY ? '[' : '{');
        for (int i = 0, count = variant.count(at); i < count; i++) {
            if (i > 0) {
                put(',');
            }
            if (kind == VariantKind.OBJECT) {
                quoted(variant.key(at, i, held));
                put(':');
            }
            write(variant, variant.item(at, i));
        }
        put(kind == VariantKind.ARRAY ? ']' : '}');
    }

    private void scalar(Variant variant, int at, VariantKind kind) {
        Value value = variant.scalar(at, held);
        boolean bare = true;
        switch (kind) {
            case NULL -> {
                for (int i = 0; i < "null".length(); i++) {
                    put("null".charAt(i));
                }
                return;
            }
            case BOOLEAN -> TextFormatters.formatBoolean(value.isTrue(), text);
            case BIGINT -> TextFormatters.formatInteger(value.low, text);
            case FLOAT -> {
                TextFormatters.formatFloat((float) value.real, text);
                bare = Double.isFinite(value.real);
            }
            case DOUBLE -> {
                TextFormatters.formatDouble(value.real, text);
                bare = Double.isFinite(value.real);
            }
            case DECIMAL -> {
                int scale = variant.decimal(at, value);
                TextFormatters.formatWideDecimal(value.high, value.low, scale, text);
            }
            default -> {
                quoted(characters(value, kind, variant.spareNanos(at)));
                return;
            }
        }
        if (bare) {
            System.arraycopy(text.bytes, text.offset, out.buffer((long) size + text.length), size, text.length);
            size += text.length;
        } else {
            quoted(text);
        }
    }

    private Value characters(Value value, VariantKind kind, int spareNanos) {
        return switch (kind) {
            case BINARY ->
                text.setString(Base64.getEncoder()
                        .encodeToString(Arrays.copyOfRange(value.bytes, value.offset, value.offset + value.length)));
            case DATE -> {
                TextFormatters.formatDate((int) value.low, text);
                yield text;
            }
            case TIME -> text.setString(DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(value.low)));
            case TIMESTAMP, TIMESTAMP_NTZ -> {
                Instant instant =
                        Instant.EPOCH.plus(value.low, ChronoUnit.MICROS).plusNanos(spareNanos);
                yield text.setString(
                        kind == VariantKind.TIMESTAMP
                                ? Timestamps.ZONED.format(instant.atZone(zone))
                                : Timestamps.LOCAL.format(instant.atZone(ZoneOffset.UTC)));
            }
            default -> value;
        };
    }

    private void quoted(Value characters) {
        put('"');
        long escapes = JsonEscapes.escapeBytes(characters.bytes, characters.offset, characters.length);
        byte[] target = out.buffer(size + escapes + characters.length);
        size = JsonEscapes.escape(characters.bytes, characters.offset, characters.length, target, size);
        put('"');
    }

    private void put(char mark) {
        out.buffer(size + 1L)[size++] = (byte) mark;
    }
}
