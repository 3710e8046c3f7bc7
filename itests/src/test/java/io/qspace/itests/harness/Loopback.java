package io.qspace.itests.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;

/** The only address that the tests' servers listen on. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    private Loopback() {}

    static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    }

    /** Holds each port until all are chosen, so that they differ. */
    public static List<Integer> freePorts(int count) throws IOException {
        List<Integer> ports = new ArrayList<>();
        if (count > 0) {
            try (ServerSocket socket = listen()) {
                ports.add(socket.getLocalPort());
                ports.addAll(freePorts(count - 1));
            }
        }
        return ports;
    }
}
