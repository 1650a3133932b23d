package dev.sinter.function.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainUrlTest {
    private static final List<String> URLS = List.of(
            "https://a-b.example.org:8080/p/x%20y;z?k=v&l=[1]#top", "ftp://host", "http://1a.b/?#", "a://b?c#d");
    private static final List<String> PARTS =
            List.of("PROTOCOL", "AUTHORITY", "USERINFO", "HOST", "FILE", "PATH", "QUERY", "REF", "host");
    private static final String EDITS = "a1-.:/?#@%[] |é_+";

    @Test
    void agreesWithTheJdk() {
        Random random = new Random(18);
        int plain = 0;
        for (int round = 0; round < 10_000; round++) {
            StringBuilder url = new StringBuilder(URLS.get(round % URLS.size()));
            for (int edits = random.nextInt(4); edits > 0; edits--) {
                int at = random.nextInt(url.length());
                int edit = random.nextInt(EDITS.length());
                url.replace(at, at + random.nextInt(3), EDITS.substring(edit, edit + random.nextInt(2)));
            }
            byte[] bytes = ("/" + url + "1").getBytes(StandardCharsets.UTF_8);
            Value actual = new Value();
            Value expected = new Value();
            for (String part : PARTS) {
                if (PlainUrl.part(bytes, 1, bytes.length - 1, part, actual)) {
                    plain++;
                    Urls.partOfAny(url.toString(), part, false, expected);
                    assertThat(actual.isNull ? null : actual.string())
                            .as("%s of %s", part, url)
                            .isEqualTo(expected.isNull ? null : expected.string());
                }
            }
        }
        assertThat(plain).isGreaterThan(30_000);
    }
}
