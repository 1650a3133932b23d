package dev.sinter;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The jar's {@code module-info.java}. No compiler reads it and tests run on the class path, so they read it as text. */
record ModuleDescriptorFile(List<String> exports, List<String> services) {
    static ModuleDescriptorFile read() throws IOException {
        String text = Files.readString(Path.of("src/main/module/module-info.java"));
        return new ModuleDescriptorFile(
                namesAfter("exports", text), namesAfter("(?:uses|provides|with)", text.replaceAll("//.*", "")));
    }

    private static List<String> namesAfter(String keyword, String text) {
        return Pattern.compile(keyword + " (dev\\.sinter[\\w.]*)")
                .matcher(text)
                .results()
                .map(name -> name.group(1))
                .toList();
    }

    /** The engine's classes that an application on the module path cannot name. */
    DescribedPredicate<JavaClass> hidden() {
        return DescribedPredicate.describe(
                "the module does not export",
                type -> type.getPackageName().startsWith("dev.sinter") && !exported(type.getBaseComponentType()));
    }

    boolean exported(JavaClass type) {
        return exports.contains(type.getPackageName())
                && type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(this::exported).orElse(true);
    }
}
