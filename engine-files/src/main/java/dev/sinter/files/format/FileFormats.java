package dev.sinter.files.format;

import dev.sinter.SinterException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The formats that have registered themselves. A name is only compared with theirs, so it never names a class. */
public final class FileFormats {
    private static final List<FormatProvider> ALL = new ArrayList<>();

    static {
        for (FormatProvider provider :
                ServiceLoader.load(FormatProvider.class, FormatProvider.class.getClassLoader())) {
            ALL.add(provider);
        }
    }

    private FileFormats() {}

    /** The format of a name in lower case. {@code use} is "reading" or "writing", for the error if there is none. */
    public static FormatProvider named(String name, String use) {
        for (FormatProvider provider : ALL) {
            if (provider.name().equals(name)) {
                return provider;
            }
        }
        throw SinterException.unsupported(use + " files of the format `" + name + "`");
    }

    /** The name of the format that reads, or that also writes, files with an ending in lower case; or null. */
    public static @Nullable String ofExtension(String extension, boolean writes) {
        for (FormatProvider provider : ALL) {
            if (provider.extensions().contains(extension)
                    || (!writes && provider.readOnlyExtensions().contains(extension))) {
                return provider.name();
            }
        }
        return null;
    }
}
