package dev.sinter.connect.python;

import dev.sinter.SinterException;

/** Named texts for a worker, as {@code Options} in {@code channel.py} reads them. */
final class PythonOptions {
    private final StringBuilder text = new StringBuilder();

    PythonOptions add(String name, Object value) {
        if (value.toString().indexOf('\0') >= 0) {
            throw new SinterException("22023", "A " + name + " of a Python function holds the character zero");
        }
        text.append(name).append('=').append(value).append('\0');
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
