package dev.sinter.spark;

import java.io.IOException;
import java.net.URI;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** The default file system under the scheme {@code faulty}, whose changes a test can make fail. */
public final class FaultyFileSystem extends RawLocalFileSystem {
    private static volatile Predicate<String> fails = change -> false;

    /** The test is shown each change, such as {@code rename FROM TO}, before it is made. */
    public static void failWhen(Predicate<String> test) {
        fails = test;
    }

    public static void heal() {
        fails = change -> false;
    }

    private static void check(String change) throws IOException {
        if (fails.test(change)) {
            throw new IOException("Injected failure of " + change);
        }
    }

    @Override
    public URI getUri() {
        return URI.create("faulty:///");
    }

    @Override
    public String getScheme() {
        return "faulty";
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        check("rename " + from + " " + to);
        return super.rename(from, to);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        check("delete " + path);
        return super.delete(path, recursive);
    }

    @Override
    public boolean mkdirs(Path path) throws IOException {
        check("mkdirs " + path);
        return super.mkdirs(path);
    }

    @Override
    public FSDataOutputStream create(
            Path path, boolean overwrite, int buffer, short replication, long block, Progressable progress)
            throws IOException {
        check("create " + path);
        return super.create(path, overwrite, buffer, replication, block, progress);
    }

    /** Hadoop's own statuses find the permissions only of a {@code file} URI. */
    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        FileStatus status = super.getFileStatus(path);
        return new FileStatus(
                status.getLen(),
                status.isDirectory(),
                1,
                status.getBlockSize(),
                status.getModificationTime(),
                status.getPath());
    }

    /** Without its native library, Hadoop would start a process for each call. */
    @Override
    public void setPermission(Path path, FsPermission permission) {}
}
