package io.qspace.itests.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Asks Linux where a process listens. */
public final class OpenPorts {
    private static final int LOCAL_ADDRESS = 1;
    private static final int STATE = 3;
    private static final int INODE = 9;
    private static final String LISTENING = "0A";

    private OpenPorts() {}

    /** Returns the addresses of its listening TCP sockets and of all its UDP sockets. */
    public static List<InetSocketAddress> of(ChildProcess process) throws IOException {
        Path proc = Path.of("/proc", String.valueOf(process.pid()));
        Set<String> files = openFiles(proc);
        List<InetSocketAddress> open = new ArrayList<>();
        for (String protocol : List.of("tcp", "tcp6", "udp", "udp6")) {
            Path table = proc.resolve("net").resolve(protocol);
            for (String row : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] columns = row.strip().split("\\s+", -1);
                if (files.contains("socket:[" + columns[INODE] + "]")
                        && (protocol.startsWith("udp") || columns[STATE].equals(LISTENING))) {
                    open.add(parse(columns[LOCAL_ADDRESS]));
                }
            }
        }
        return open;
    }

    private static Set<String> openFiles(Path proc) throws IOException {
        Set<String> files = new HashSet<>();
        try (var descriptors = Files.newDirectoryStream(proc.resolve("fd"))) {
            for (Path descriptor : descriptors) {
                try {
                    files.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // Then it is not open.
                }
            }
        }
        return files;
    }

    /** The address is in hexadecimal, as 32-bit words in the machine's byte order. */
    private static InetSocketAddress parse(String text) throws IOException {
        int colon = text.indexOf(':');
        ByteBuffer address = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
        for (int i = 0; i < colon; i += 8) {
            address.putInt(Integer.parseUnsignedInt(text, i, i + 8, 16));
        }
        return new InetSocketAddress(
                InetAddress.getByAddress(address.array()), Integer.parseInt(text.substring(colon + 1), 16));
    }
}
