package dev.sinter.files.access;

import dev.sinter.transaction.KeyedResources;
import dev.sinter.transaction.Resource;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives paths a place among this process's transactions. A table's partitions and part files count as its folder. */
final class PathResources {
    private static final KeyedResources<Path> RESOURCES = new KeyedResources<>();

    private PathResources() {}

    static Resource of(Path path) {
        Path real = Staging.resolveIfPossible(path);
        List<Path> around = CommittedView.targetsAround(real);
        return RESOURCES.of(around.isEmpty() ? real : around.get(around.size() - 1));
    }

    static Set<Resource> ofAll(Collection<Path> paths) {
        Set<Resource> resources = new HashSet<>();
        paths.forEach(path -> resources.add(of(path)));
        return resources;
    }
}
