package dev.sinter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.result.TerminalText;
import org.jline.utils.WCWidth;
import org.junit.jupiter.api.Test;

class CellsTest {
    @Test
    void cutsBetweenWholeCharacters() {
        assertThat(Cells.cut("東京都", 6, "…")).isEqualTo("東京都");
        assertThat(Cells.cut("東京都", 4, "…")).isEqualTo("東…");
        assertThat(Cells.cut("😀😀", 3, "…")).isEqualTo("😀…");
        assertThat(Cells.cut("e\u0301e\u0301e\u0301", 2, "…")).isEqualTo("e\u0301…");
    }

    @Test
    void measuresAsTheLineEditorDoes() {
        "aé東あｱＡ한\u1100\u1161✅⌚☀😀🌡𠀀\u0301\u20dd\u200bกั"
                .codePoints()
                .forEach(codePoint -> assertThat(TerminalText.width(codePoint))
                        .as("U+%X", codePoint)
                        .isEqualTo(WCWidth.wcwidth(codePoint)));
    }
}
