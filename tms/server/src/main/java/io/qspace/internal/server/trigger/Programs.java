package io.qspace.internal.server.trigger;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** The programs that a monitor has started and that are still running. Only the monitor's thread uses it. */
final class Programs {
    private final int maxRunning;
    private final Consumer<String> log;
    private final Map<Process, Launch> running = new LinkedHashMap<>();

    Programs(int maxRunning, Consumer<String> log) {
        this.maxRunning = maxRunning;
        this.log = log;
    }

    void start(Launch launch) throws CannotStart {
        try {
            ProcessBuilder builder = new ProcessBuilder(launch.command())
                    .redirectOutput(Redirect.INHERIT)
                    .redirectError(Redirect.INHERIT);
            builder.environment().putAll(launch.variables());
            Process process = builder.start();
            running.put(process, launch);
            log.accept("Started " + launch.purpose() + ", with pid " + process.pid());
            process.getOutputStream().close();
        } catch (IOException | IllegalArgumentException e) {
            throw new CannotStart("Cannot start %s: %s; mend its definition or the program"
                    .formatted(launch.purpose(), e.getMessage()));
        }
    }

    /** Reports and forgets the programs that have ended, and tells whether there were any. */
    boolean reap() {
        List<Process> ended =
                running.keySet().stream().filter(process -> !process.isAlive()).toList();
        for (Process process : ended) {
            log.accept("Pid %d, %s, ended with exit code %d"
                    .formatted(
                            process.pid(),
                            Objects.requireNonNull(running.remove(process)).purpose(),
                            process.exitValue()));
        }
        return !ended.isEmpty();
    }

    boolean hasRoom() {
        return running.size() < maxRunning;
    }

    boolean isRunning(Launch launch) {
        return running.values().stream().anyMatch(other -> other.purpose().equals(launch.purpose()));
    }
}
