package dev.sinter.datetime;

import java.nio.charset.StandardCharsets;

/** The English names of months and weekdays, as bytes. The first three letters of each are its short form. */
public final class CalendarNames {
    public static final int SHORT_LENGTH = 3;

    private static final byte[][] MONTHS =
            split("January February March April May June July August September October November December");
    private static final byte[][] WEEKDAYS = split("Monday Tuesday Wednesday Thursday Friday Saturday Sunday");

    private CalendarNames() {}

    private static byte[][] split(String text) {
        String[] words = text.split(" ", -1);
        byte[][] names = new byte[words.length][];
        for (int i = 0; i < words.length; i++) {
            names[i] = words[i].getBytes(StandardCharsets.US_ASCII);
        }
        return names;
    }

    /** From 1 for January. Nobody may change the result. */
    public static byte[] month(int month) {
        return MONTHS[month - 1];
    }

    /** From 0 for Monday. Nobody may change the result. */
    public static byte[] weekday(int weekday) {
        return WEEKDAYS[weekday];
    }

    /** Whether some bytes are the start of a name, in either case. */
    public static boolean begins(byte[] name, byte[] bytes, int offset, int length) {
        boolean same = length <= name.length;
        for (int i = 0; same && i < length; i++) {
            same = (bytes[offset + i] | 0x20) == (name[i] | 0x20);
        }
        return same;
    }
}
