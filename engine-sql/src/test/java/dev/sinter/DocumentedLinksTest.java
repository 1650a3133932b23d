package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocumentedLinksTest {
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!\\w+:)([^)#\\s]*)(?:#([^)\\s]*))?\\)");

    @ParameterizedTest
    @MethodSource("dev.sinter.ManualPage#names")
    void linksLeadToFilesAndHeadings(String name) throws IOException {
        ManualPage page = ManualPage.read(name);
        List<String> broken = new ArrayList<>();
        for (Matcher link = RELATIVE_LINK.matcher(page.prose().replaceAll("`[^`\n]*`", "")); link.find(); ) {
            Path target = link.group(1).isEmpty() ? page.path() : page.path().resolveSibling(link.group(1));
            if (!Files.exists(target)
                    || (link.group(2) != null && !anchorsOf(target).contains(link.group(2)))) {
                broken.add(link.group());
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeLeadsToEveryPage() throws IOException {
        String readme = ManualPage.read("README.md").text();
        assertThat(ManualPage.names())
                .filteredOn(name -> !readme.contains("](" + name + ")"))
                .containsExactly("README.md");
    }

    /** As GitHub makes them. */
    private static List<String> anchorsOf(Path file) throws IOException {
        return new ManualPage(file, Files.readString(file))
                .prose()
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
