package io.qspace.internal.delivery;

import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SpaceSession;
import java.util.Optional;

/** Chooses the message that tests whether a paused consumer works again, preferring one that can afford to fail. */
final class Probes {
    /** Every other probe looks further back, so that a run of poison at the head cannot hold up the good messages. */
    private static final int[] PLACES = {1, 4, 1, 16, 1, 64, 1, 256, 1, 1024};

    private static final int MAX_BROWSED = 2048;

    private Probes() {}

    static Optional<MessageId> choose(SpaceSession session, String queue, Match match, Outage.Probe probe) {
        int limit = session.administer(new Command.DescribeQueue(queue))
                .definition()
                .maxDeliveries();
        int place = PLACES[(int) (probe.number() % PLACES.length)];
        Optional<MessageId> affordable = Optional.empty();
        Optional<MessageId> lastResort = Optional.empty();
        try (QueueReader browser = session.openBrowser(queue, match)) {
            for (int browsed = 0; place > 0 && browsed < MAX_BROWSED; browsed++) {
                Delivery next = browser.browse().orElse(null);
                if (next == null) {
                    break;
                }
                if (limit == 0 || next.deliveryCount() < limit) {
                    affordable = Optional.of(next.id());
                    place--;
                } else if (lastResort.isEmpty() && probe.mayUseLastAttempt()) {
                    lastResort = Optional.of(next.id());
                }
            }
        }
        return affordable.isPresent() ? affordable : lastResort;
    }
}
