package dev.sinter.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.context.SessionKeys;
import dev.sinter.parser.grammar.SinterParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ShortLookaheadTest {
    /** With the class of each node, which tells the labelled alternatives apart. */
    private static String shape(ParseTree tree) {
        if (!(tree instanceof ParserRuleContext)) {
            return tree.getText();
        }
        StringBuilder text = new StringBuilder("(").append(tree.getClass().getSimpleName());
        for (int i = 0; i < tree.getChildCount(); i++) {
            text.append(' ').append(shape(tree.getChild(i)));
        }
        return text.append(')').toString();
    }

    private static @Nullable ParseTree quickly(String sql) {
        return ParseTrees.byShortLookahead(new SqlText(sql), SinterParser::singleStatement);
    }

    private static @Nullable ParseTree thoroughly(String sql) {
        try {
            return ParseTrees.byFullLookahead(new SqlText(sql), SinterParser::singleStatement);
        } catch (SinterException e) {
            return null;
        }
    }

    private static List<String> corpus() throws IOException {
        List<String> statements = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/sql"))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                Files.readAllLines(file).stream()
                        .filter(line ->
                                line.length() < 400 && line.matches("(SELECT|WITH|CREATE|INSERT|FROM|COPY|DELETE) .*"))
                        .forEach(statements::add);
            }
        }
        return statements;
    }

    @Test
    void buildsTheTreesThatAntlrDoesAndSeldomGivesUp() throws IOException {
        int valid = 0;
        int givenUp = 0;
        for (String sql : corpus()) {
            ParseTree expected = thoroughly(sql);
            ParseTree tree = quickly(sql);
            if (tree != null) {
                assertThat(expected).as(sql).isNotNull();
                assertThat(shape(tree)).as(sql).isEqualTo(shape(expected));
            }
            valid += expected == null ? 0 : 1;
            givenUp += expected != null && tree == null ? 1 : 0;
        }
        assertThat(valid).isGreaterThan(1000);
        assertThat(givenUp).isLessThan(valid / 50);
    }

    @Test
    void agreesWhereKeywordsStandForNames() throws IOException {
        List<String> statements = corpus();
        List<String> keywords = Keywords.all().stream().sorted().toList();
        Random random = new Random(7);
        for (int i = 0; i < 3000; i++) {
            String[] words = statements.get(random.nextInt(statements.size())).split(" ", -1);
            words[random.nextInt(words.length)] = keywords.get(random.nextInt(keywords.size()));
            String sql = String.join(" ", words);
            ParseTree tree = quickly(sql);
            if (tree != null) {
                ParseTree expected = thoroughly(sql);
                assertThat(expected).as(sql).isNotNull();
                assertThat(shape(tree)).as(sql).isEqualTo(shape(expected));
            }
        }
    }

    @Test
    void leavesALongChoiceToAntlr() {
        String sql = "SELECT ((SELECT max(a) FROM t) + 1)";
        assertThat(quickly(sql)).isNull();
        assertThat(new ParsedStatement(sql, false, SessionKeys.NONE).kind()).isEqualTo(ParsedStatement.Kind.QUERY);
    }
}
