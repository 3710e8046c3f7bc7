package io.qspace.internal.server.qmadmin;

import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.server.qmadmin.DeviceList.Entry;
import io.qspace.internal.server.qmadmin.Verb.Trait;
import io.qspace.internal.server.tool.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The commands on the device list. */
final class DeviceVerbs {
    private static final Function<String, Long> READ_INDEX = Values.number("The index", 0, DeviceList.CAPACITY - 1);
    private static final Parameter<String> PATH = Parameter.required("device", "Device", DeviceVerbs::path);
    private static final Parameter<Long> OFFSET =
            Parameter.required("offset", "Starting offset", Values.size("The offset"));
    private static final Parameter<Long> SIZE =
            Parameter.required("size", "Size in pages", Values.number("The size", 1, Values.LARGEST));
    private static final Parameter<Long> INDEX = Parameter.required("dlindex", "Device list index", READ_INDEX);
    private static final Parameter<Long> ONLY = Parameter.optional("dlindex", READ_INDEX);

    static final List<Verb> ALL = List.of(
            Verb.of(
                            "crdl",
                            "Adds an entry to the device list. The first is the device itself, at offset 0.",
                            DeviceVerbs::create,
                            Trait.CHANGES)
                    .taking(PATH, OFFSET, SIZE),
            Verb.of("chdl", "Renames an entry of the device list. No file moves.", DeviceVerbs::change, Trait.CHANGES)
                    .taking(INDEX, PATH),
            Verb.of(
                            "dsdl",
                            "Removes an entry from the device list.",
                            DeviceVerbs::destroy,
                            Trait.CHANGES,
                            Trait.CONFIRMS)
                    .taking(Verb.YES, INDEX),
            Verb.of("lidl", "Prints the device list.", DeviceVerbs::list).taking(ONLY),
            Verb.of("livtoc", "Lists the device's queue spaces.", DeviceVerbs::contents));

    private DeviceVerbs() {}

    private static void create(Context context, Arguments arguments) throws IOException {
        DeviceList list = new DeviceList(context.device.local());
        Entry entry = new Entry(arguments.get(PATH), arguments.get(OFFSET), arguments.get(SIZE));
        boolean elsewhere = list.entries.isEmpty() && !isDevice(context.device.local(), entry.path());
        if (list.entries.isEmpty() && entry.offset() != 0) {
            throw new Refusal(arguments.placeOf(OFFSET), "The first entry is the device itself; give it offset 0");
        } else if (list.entries.values().stream().anyMatch(entry::overlaps)) {
            throw new Refusal(arguments.placeOf(OFFSET), "The device list has these pages already; lidl prints it");
        } else if (list.entries.size() >= DeviceList.CAPACITY) {
            throw new Refusal("The device list is full, at " + DeviceList.CAPACITY + " entries; dsdl removes one");
        }
        long index = 0;
        while (list.entries.putIfAbsent(index, entry) != null) {
            index++;
        }
        list.save();
        if (elsewhere) {
            // A script may still name its old device, which is a file and so cannot be ours.
            context.screen.warn(
                    arguments.placeOf(PATH),
                    "the first entry should be the device itself; queue spaces will be in " + context.device);
        }
        context.screen.print("Created device %s, offset %d, size %d on %s"
                .formatted(entry.path(), entry.offset(), entry.pages(), context.device));
    }

    private static void change(Context context, Arguments arguments) throws IOException {
        DeviceList list = new DeviceList(context.device.local());
        Entry old = entry(list, arguments, INDEX);
        list.entries.put(arguments.get(INDEX), new Entry(arguments.get(PATH), old.offset(), old.pages()));
        list.save();
        context.screen.print("Renamed device " + old.path() + " to " + arguments.get(PATH));
    }

    private static void destroy(Context context, Arguments arguments) throws IOException {
        DeviceList list = new DeviceList(context.device.local());
        Entry entry = entry(list, arguments, INDEX);
        if (arguments.get(INDEX) == 0
                && (list.entries.size() > 1 || !context.device.spaces().isEmpty())) {
            throw new Refusal(
                    arguments.placeOf(INDEX),
                    "Entry 0 goes last; first destroy the queue spaces and the other entries");
        }
        list.entries.remove(arguments.get(INDEX));
        list.save();
        context.screen.print("Removed device " + entry.path() + " from the list");
    }

    private static void list(Context context, Arguments arguments) throws IOException {
        DeviceList list = new DeviceList(context.device.local());
        Map<Long, Entry> shown =
                arguments.has(ONLY) ? Map.of(arguments.get(ONLY), entry(list, arguments, ONLY)) : list.entries;
        for (Map.Entry<Long, Entry> each : shown.entrySet()) {
            Entry entry = each.getValue();
            context.screen.print(
                    "%d: %s, offset %d, size %d".formatted(each.getKey(), entry.path(), entry.offset(), entry.pages()));
        }
        context.screen.print(Text.count(shown.size(), "entry", "entries"));
    }

    private static void contents(Context context, Arguments arguments) throws IOException {
        List<String> spaces = context.device.spaces();
        for (String name : spaces) {
            long pages = SpaceVerbs.describe(context.device, name).get(ObjectAttributes.PAGES);
            context.screen.print("%s: %s, %d pages".formatted(name, context.device.locationOf(name), pages));
        }
        context.screen.print(Text.count(spaces.size(), "queue space", "queue spaces"));
    }

    private static Entry entry(DeviceList list, Arguments arguments, Parameter<Long> index) {
        Entry entry = list.entries.get(arguments.get(index));
        if (entry == null) {
            throw new Refusal(
                    arguments.placeOf(index),
                    "The device list has no entry " + arguments.get(index) + "; lidl prints it");
        }
        return entry;
    }

    private static boolean isDevice(LocalDevice device, String path) throws IOException {
        return resolved(Path.of(path).toAbsolutePath().normalize()).equals(resolved(device.directory()));
    }

    /** Follows the links in as much of a path as exists. */
    private static Path resolved(Path path) throws IOException {
        Path parent = path.getParent();
        return Files.exists(path) || parent == null
                ? path.toRealPath()
                : resolved(parent).resolve(path.getFileName());
    }

    private static String path(String text) {
        if (!text.matches("\\P{C}{1,1024}")) {
            throw Values.bad("The device", text, "a path of at most 1024 characters");
        }
        return text;
    }
}
