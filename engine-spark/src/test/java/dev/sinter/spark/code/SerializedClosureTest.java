package dev.sinter.spark.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SerializedClosureTest {
    record Sample(OptionalInt size, Optional<List<Sample>> parts, Class<?> kind, Sample[] none) {}

    private static final class Node {
        final Node parent;
        final List<Node> children = new ArrayList<>();

        Node(Node parent) {
            this.parent = parent;
        }
    }

    @Test
    void aMissingClassIsNamed(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Absent.java"), """
                public class Absent {
                    public static Object code() { return (Runnable & java.io.Serializable) () -> {}; }
                }""");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", folder.toString(), source.toString()))
                .isZero();
        try (URLClassLoader driver =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            Serializable code =
                    (Serializable) driver.loadClass("Absent").getMethod("code").invoke(null);
            SerializedClosure<Serializable> closure =
                    new SerializedClosure<>("the function `f`", Serializable.class, code);
            assertThatThrownBy(closure::open)
                    .hasMessageContainingAll("lacks the class Absent", "`f`", "spark.jars", "42883");
        }
    }

    @Test
    void objectsAreCopiedWithoutBeingSerializable() {
        Sample leaf = new Sample(OptionalInt.empty(), Optional.empty(), int.class, null);
        Sample sample = new Sample(OptionalInt.of(2), Optional.of(List.of(leaf, leaf)), Sample.class, null);
        byte[] bytes = ObjectCopies.write(sample, "a sample");
        assertThat(ObjectCopies.read(bytes, 0, bytes.length, "a sample"))
                .isEqualTo(sample)
                .isNotSameAs(sample);
    }

    @Test
    void anObjectMayReferToItsOwner() {
        Node root = new Node(null);
        root.children.add(new Node(root));
        byte[] bytes = ObjectCopies.write(root, "a state");
        Node copy = (Node) ObjectCopies.read(bytes, 0, bytes.length, "a state");
        assertThat(copy.children.get(0).parent).isSameAs(copy).isNotSameAs(root);
    }

    @Test
    void theJdksResourcesAreNotCopied() {
        assertThatThrownBy(() -> ObjectCopies.write(Optional.of(Thread.currentThread()), "a state"))
                .hasMessageContainingAll("a state", "java.lang.Thread", "0A000");
    }
}
