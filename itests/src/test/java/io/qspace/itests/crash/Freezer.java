package io.qspace.itests.crash;

import static java.util.stream.Collectors.toMap;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.StepEvent;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.StepRequest;
import io.qspace.itests.harness.Loopback;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A debugger that stops each job's thread for good at that job's place in two-phase commit. So one kill lands at many
 * exact places, with no hook in the server or the adapter and no third resource in the transaction.
 */
final class Freezer {
    private static final List<String> RESOURCES =
            List.of("io.qspace.internal.ra.ContainerResource", "org.postgresql.xa.PGXAConnection");
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final VirtualMachine server;
    private final Map<String, Halt> running;
    private final Map<String, Integer> calls = new HashMap<>();

    /** Attaches to a server that has used both resources, and has yet to complete any of the jobs. */
    Freezer(int port, List<Job> jobs) throws IOException, IllegalConnectorArgumentsException {
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(each -> each.transport().name().equals("dt_socket"))
                .findFirst()
                .orElseThrow();
        var arguments = connector.defaultArguments();
        arguments.get("hostname").setValue(Loopback.HOST);
        arguments.get("port").setValue(String.valueOf(port));
        server = connector.attach(arguments);
        running = jobs.stream().collect(toMap(Job::name, Job::halt));
        RESOURCES.stream().flatMap(name -> server.classesByName(name).stream()).forEach(this::watch);
    }

    static String javaOption(int port) {
        return "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=%s:%d".formatted(Loopback.HOST, port);
    }

    /** Returns once these jobs have come to a halt. */
    void freeze(List<String> jobs) throws Exception {
        while (jobs.stream().anyMatch(running::containsKey)) {
            EventSet events = server.eventQueue().remove(PATIENCE.toMillis());
            if (events == null) {
                throw new AssertionError("Never came to a halt: " + running.keySet() + "; calls seen: " + calls);
            }
            for (Event event : events) {
                if (event instanceof BreakpointEvent call) {
                    onCall(call.thread());
                } else if (event instanceof StepEvent returned) {
                    running.remove(returned.thread().name());
                }
            }
        }
    }

    private void watch(ReferenceType resource) {
        for (String name : List.of("prepare", "commit")) {
            resource.methodsByName(name).stream()
                    .filter(method -> method.declaringType().equals(resource))
                    .forEach(method -> enable(server.eventRequestManager().createBreakpointRequest(method.location())));
        }
    }

    private void onCall(ThreadReference thread) throws Exception {
        String job = thread.name();
        Halt halt = running.get(job);
        if (halt != null) {
            int call = calls.merge(job, 1, Integer::sum);
            if (call == halt.call && !halt.afterReturn) {
                running.remove(job);
                return;
            }
            if (call == halt.call) {
                enable(server.eventRequestManager()
                        .createStepRequest(thread, StepRequest.STEP_MIN, StepRequest.STEP_OUT));
            } else if (halt.skips(call)) {
                thread.forceEarlyReturn(server.mirrorOfVoid());
            }
        }
        thread.resume();
    }

    private static void enable(EventRequest request) {
        request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        request.enable();
    }
}
