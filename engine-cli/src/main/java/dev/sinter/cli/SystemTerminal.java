package dev.sinter.cli;

import java.io.IOError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jline.terminal.Attributes;
import org.jline.terminal.Sized;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.impl.DumbTerminal;
import org.jline.utils.Signals;

/**
 * The process's own terminal, driven through stty so that no native code is loaded. The line editor would start several
 * stty processes for each line, and fail when Ctrl-C ends one. So the device is set up once, and the editor gets a view
 * of it whose modes and size are only remembered.
 */
final class SystemTerminal implements AutoCloseable {
    /** Held here, since a logger that nobody holds forgets its level. */
    private static final Logger EDITOR_LOG = Logger.getLogger("org.jline");

    private final Terminal device;

    SystemTerminal() throws IOException {
        EDITOR_LOG.setLevel(Level.OFF);
        device = TerminalBuilder.builder()
                .system(true)
                .provider("exec")
                .dumb(true)
                .graphemeCluster(false)
                .encoding(StandardCharsets.UTF_8)
                .stdinEncoding(StandardCharsets.UTF_8)
                .stdoutEncoding(StandardCharsets.UTF_8)
                .build();
    }

    /** Takes the keys one by one and unechoed, until this is closed. */
    Terminal open() throws IOException {
        if (device.getType().startsWith(Terminal.TYPE_DUMB)) {
            // Such a terminal catches no signals by itself, so Ctrl-C would end the process.
            Signals.register("INT", () -> device.raise(Terminal.Signal.INT));
            return device;
        }
        Attributes raw = device.getAttributes();
        raw.setLocalFlags(
                EnumSet.of(
                        Attributes.LocalFlag.ICANON,
                        Attributes.LocalFlag.ECHO,
                        Attributes.LocalFlag.ECHOCTL,
                        Attributes.LocalFlag.IEXTEN),
                false);
        raw.setInputFlags(EnumSet.of(Attributes.InputFlag.IXON, Attributes.InputFlag.ICRNL), false);
        raw.setControlChar(Attributes.ControlChar.VMIN, 1);
        raw.setControlChar(Attributes.ControlChar.VTIME, 0);
        device.setAttributes(raw);

        // Despite its name, it has all the capabilities of the type that it is given.
        Terminal view =
                new DumbTerminal("sinter", device.getType(), System.in, device.output(), StandardCharsets.UTF_8);
        view.setAttributes(raw);
        view.setSize((Sized) device.getSize());
        device.handle(Terminal.Signal.INT, view::raise);
        device.handle(Terminal.Signal.WINCH, signal -> refresh(view, raw, signal));
        device.handle(Terminal.Signal.CONT, signal -> refresh(view, raw, signal));
        return view;
    }

    private void refresh(Terminal view, Attributes raw, Terminal.Signal signal) {
        try {
            if (signal == Terminal.Signal.CONT) {
                device.setAttributes(raw);
            }
            view.setSize((Sized) device.getSize());
            view.raise(signal);
        } catch (IOError e) {
            // The last size serves until the next signal.
        }
    }

    /** Puts the terminal's modes back. */
    @Override
    public void close() throws IOException {
        device.close();
    }
}
