package dev.sinter;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Captures what some code prints. */
final class StandardOutput {
    interface Printer {
        void print() throws Exception;
    }

    private StandardOutput() {}

    /** The printed text, without the blank space around it. */
    static String of(Printer printer) throws Exception {
        PrintStream original = System.out;
        ByteArrayOutputStream captured = new ByteArrayOutputStream();
        System.setOut(new PrintStream(captured, true, StandardCharsets.UTF_8));
        try {
            printer.print();
        } finally {
            System.setOut(original);
        }
        return captured.toString(StandardCharsets.UTF_8).strip();
    }
}
