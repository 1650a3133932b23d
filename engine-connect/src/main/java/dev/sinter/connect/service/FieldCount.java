package dev.sinter.connect.service;

import com.google.protobuf.WireFormat;

/**
 * Counts a message's strings and inner messages, before any of them becomes an object. It knows no schema, so it takes every run of
 * bytes for a message until that proves wrong. Each byte is looked at once at most.
 */
final class FieldCount {
    private final byte[] bytes;
    private int at;
    private long fields;

    private FieldCount(byte[] bytes) {
        this.bytes = bytes;
    }

    static long of(byte[] bytes, int size) {
        FieldCount count = new FieldCount(bytes);
        count.message(size, 0);
        return count.fields;
    }

    private void message(int end, int depth) {
        long before = fields;
        boolean sound = depth <= Limits.MESSAGE_DEPTH;
        while (sound && at < end) {
            sound = field(end, depth);
        }
        if (!sound && depth > 0) {
            fields = before;
        }
        at = end;
    }

    private boolean field(int end, int depth) {
        long tag = number(end);
        if (tag < 8 || tag > Integer.MAX_VALUE) {
            return false;
        }
        switch (WireFormat.getTagWireType((int) tag)) {
            case WireFormat.WIRETYPE_VARINT -> number(end);
            case WireFormat.WIRETYPE_FIXED64 -> at += Long.BYTES;
            case WireFormat.WIRETYPE_FIXED32 -> at += Integer.BYTES;
            case WireFormat.WIRETYPE_START_GROUP, WireFormat.WIRETYPE_END_GROUP -> {}
            case WireFormat.WIRETYPE_LENGTH_DELIMITED -> {
                long length = number(end);
                if (length < 0 || length > end - at) {
                    return false;
                }
                fields++;
                message(at + (int) length, depth + 1);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private long number(int end) {
        long value = 0;
        for (int shift = 0; at < end && shift < Long.SIZE; shift += 7) {
            byte next = bytes[at++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        return -1;
    }
}
