package dev.sinter.database;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A file or a folder of a {@link SimulatedDisk}: what programs see of it, and what the device holds. */
final class SimulatedFile {
    /** What becomes of all that was not forced. */
    enum Crash {
        /** The process dies. All stays, and is still not forced. */
        KILL,
        /** The power fails, and none of it has reached the device. */
        POWER_CUT,
        /** The power fails, and any of the entries and of the sectors have. */
        TORN
    }

    /** Smaller than any real one, so that short records tear too. */
    private static final int SECTOR = 32;

    final boolean isFolder;

    /** No array here is ever changed, so copies share them. */
    byte[] bytes = new byte[0];

    final Map<String, SimulatedFile> entries = new TreeMap<>();
    long modified;
    private byte[] forcedBytes = bytes;
    private Map<String, SimulatedFile> forcedEntries = new TreeMap<>();

    SimulatedFile(boolean isFolder) {
        this.isFolder = isFolder;
    }

    void force() {
        forcedBytes = bytes;
        forcedEntries = new TreeMap<>(entries);
    }

    long size() {
        return bytes.length
                + entries.values().stream().mapToLong(SimulatedFile::size).sum();
    }

    /** Equal for equal trees, as far as programs see. */
    long fingerprint() {
        long hash = Arrays.hashCode(bytes);
        for (Map.Entry<String, SimulatedFile> entry : entries.entrySet()) {
            hash = (hash * 1_000_003 + entry.getKey().hashCode()) * 1_000_003
                    + entry.getValue().fingerprint();
        }
        return hash;
    }

    /** {@code copies} keeps one file with two names one file. */
    SimulatedFile after(Crash crash, Random random, Map<SimulatedFile, SimulatedFile> copies) {
        SimulatedFile known = copies.get(this);
        if (known != null) {
            return known;
        }
        SimulatedFile copy = new SimulatedFile(isFolder);
        copies.put(this, copy);
        copy.modified = modified;
        copy.bytes = crash == Crash.KILL ? bytes : crash == Crash.POWER_CUT ? forcedBytes : torn(random);
        Set<String> names = new TreeSet<>(entries.keySet());
        names.addAll(forcedEntries.keySet());
        for (String name : names) {
            boolean latest = crash == Crash.KILL || (crash == Crash.TORN && random.nextBoolean());
            SimulatedFile entry = (latest ? entries : forcedEntries).get(name);
            if (entry != null) {
                copy.entries.put(name, entry.after(crash, random, copies));
            }
        }
        if (crash == Crash.KILL) {
            copy.forcedBytes = forcedBytes;
            forcedEntries.forEach((name, entry) -> copy.forcedEntries.put(name, entry.after(crash, random, copies)));
        } else {
            copy.force();
        }
        return copy;
    }

    private byte[] torn(Random random) {
        if (Arrays.equals(bytes, forcedBytes)) {
            return bytes;
        }
        byte[] mixed = Arrays.copyOf(forcedBytes, random.nextInt(4) == 0 ? forcedBytes.length : bytes.length);
        for (int at = 0; at < Math.min(mixed.length, bytes.length); at += SECTOR) {
            if (random.nextInt(4) > 0) {
                System.arraycopy(bytes, at, mixed, at, Math.min(SECTOR, Math.min(mixed.length, bytes.length) - at));
            }
        }
        return mixed;
    }
}
