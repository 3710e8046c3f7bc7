package io.qspace.internal.server.qmadmin;

import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.server.tool.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tuxedo's universal device list, which is only kept and shown: no path in it is ever opened. Its file has a line for
 * each entry, of index, offset, pages and path between blanks.
 */
final class DeviceList {
    static final int CAPACITY = 25;

    private static final Pattern ENTRY = Pattern.compile("(?s)([0-9]{1,2}) ([0-9]{1,15}) ([0-9]{1,15}) (.+)");

    record Entry(String path, long offset, long pages) {
        boolean overlaps(Entry other) {
            return path.equals(other.path) && offset < other.offset + other.pages && other.offset < offset + pages;
        }
    }

    final Map<Long, Entry> entries = new TreeMap<>();

    private final LocalDevice device;
    private final Path file;

    DeviceList(LocalDevice device) throws IOException {
        this.device = device;
        this.file = device.directory().resolve(".device-list");
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
            Matcher parts = ENTRY.matcher(line);
            if (!parts.matches()) {
                throw new Refusal("%s has the line %s, which is no entry; delete the file and run crdl again"
                        .formatted(file, Text.quoted(line)));
            }
            entries.put(
                    Long.valueOf(parts.group(1)),
                    new Entry(parts.group(4), Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3))));
        }
    }

    void save() throws IOException {
        if (entries.isEmpty()) {
            Files.deleteIfExists(file);
            return;
        }
        StringBuilder text = new StringBuilder();
        entries.forEach((index, entry) ->
                text.append(index + " " + entry.offset() + " " + entry.pages() + " " + entry.path() + "\n"));
        LocalDisk.createDirectory(device.directory());
        Path draft = LocalDevice.hiddenBeside(file, "new");
        try {
            Files.writeString(draft, text, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
            LocalDevice.rename(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
