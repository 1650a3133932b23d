package dev.sinter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the project, as the tests of the manual see it. */
record ManualPage(Path path, String text) {
    static final Path ROOT = Path.of("..");

    private static final Pattern BLOCK = Pattern.compile("(?ms)^```([^\n]*)\n(.*?)^```$");
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");

    /** A fenced block. {@code info} is what follows the fence: a language, and perhaps words for the tests. */
    record Block(String info, String body) {}

    /** The page at a path from the project's root. */
    static ManualPage read(String name) throws IOException {
        Path path = ROOT.resolve(name);
        return new ManualPage(path, Files.readString(path).replace("\r\n", "\n"));
    }

    static List<String> names() throws IOException {
        List<String> names = new ArrayList<>(List.of("README.md", "CHANGELOG.md"));
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            files.map(file -> "docs/" + file.getFileName())
                    .filter(name -> name.endsWith(".md"))
                    .sorted()
                    .forEach(names::add);
        }
        return names;
    }

    /** The pieces of a text that stand in backticks. */
    static List<String> codeIn(String text) {
        return CODE.matcher(text).results().map(code -> code.group(1)).toList();
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        for (Matcher block = BLOCK.matcher(text); block.find(); ) {
            blocks.add(new Block(block.group(1), block.group(2)));
        }
        return blocks;
    }

    String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    /** The cells of the first table below a heading, without its header. */
    List<List<String>> table(String heading) {
        return text.lines()
                .dropWhile(line -> !line.matches("#+ " + Pattern.quote(heading)))
                .dropWhile(line -> !line.startsWith("|"))
                .takeWhile(line -> line.startsWith("|"))
                .skip(2)
                .map(line -> List.of(line.substring(1).strip().split(" *(?<!\\\\)\\| *", -1)))
                .toList();
    }
}
