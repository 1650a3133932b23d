package dev.sinter.files.binary;

import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FormatProvider;
import dev.sinter.files.format.FormatRequest;
import java.util.List;

/** Registers whole files as rows, which no ending stands for. */
public final class BinaryFileProvider implements FormatProvider {
    @Override
    public String name() {
        return "binaryfile";
    }

    @Override
    public List<String> extensions() {
        return List.of();
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public FileFormat reader(FormatRequest request) {
        request.options().refuseOthers(List.of());
        return new BinaryFileFormat();
    }
}
