package dev.sinter.result;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TerminalTextTest {
    @Test
    void escapesWhatCouldSteerATerminal() {
        String hostile = "a\n" + (char) 0x1b + "[2J" + (char) 0x9b + (char) 0x202e + "é";
        assertThat(TerminalText.escape(hostile)).isEqualTo("a\\n\\u001b[2J\\u009b\\u202eé");
        assertThat(TerminalText.escapeLines("a\r\nb\n")).isEqualTo("a\\r\nb\n");
    }

    @Test
    void measuresWideAndCombiningCharacters() {
        assertThat(TerminalText.width("東京e" + (char) 0x301)).isEqualTo(5);
    }
}
