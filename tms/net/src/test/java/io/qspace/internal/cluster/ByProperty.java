package io.qspace.internal.cluster;

import io.qspace.api.WorkloadExit;

/** Sends a message to the space that is named by the property that CLWLDATA names. */
public final class ByProperty implements WorkloadExit {
    @Override
    public Instance choose(Request request) {
        Object wanted = request.envelope().properties().get(request.data());
        return wanted == null
                ? request.proposal()
                : request.instances().stream()
                        .filter(instance -> instance.space().equals(wanted))
                        .findFirst()
                        .orElseThrow();
    }
}
