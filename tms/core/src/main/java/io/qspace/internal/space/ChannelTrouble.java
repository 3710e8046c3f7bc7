package io.qspace.internal.space;

import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Explanation.Cause;
import io.qspace.internal.port.Explanation.Finding;
import io.qspace.internal.port.Remedy;
import io.qspace.internal.port.Transit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Explains a transmission queue by the state of the channels that serve it. */
record ChannelTrouble(Inquiry inquiry, String principal) {
    List<Finding> findings() {
        ChannelCommand.InquireChannels inquire = new ChannelCommand.InquireChannels("*");
        List<ChannelStatus> serving =
                inquire.result(inquiry.engine().attendants.perform(inquire, principal)).channels().stream()
                        .filter(status -> status.progress()
                                .transmissionQueue()
                                .equals(inquiry.queue().name()))
                        .toList();
        if (serving.isEmpty()) {
            return inquiry.size() == 0 ? List.of() : List.of(noChannel());
        }
        Optional<String> carrier = inquiry.message()
                .flatMap(one -> inquiry.engine().transfers.transitOf(one.row().entry()))
                .map(Transit::channel)
                .filter(channel -> !channel.isEmpty());
        List<Finding> findings = new ArrayList<>();
        for (ChannelStatus status : serving) {
            ChannelStatus.Progress progress = status.progress();
            if (progress.waiting() + progress.inDoubt() > 0
                    && carrier.orElse(status.channel()).equals(status.channel())) {
                findings.add(ofState(status, progress.waiting() + progress.inDoubt()));
                if (progress.inDoubt() > 0 && status.state() != ChannelStatus.State.RUNNING) {
                    findings.add(inDoubt(status));
                }
            }
        }
        return findings;
    }

    private Finding noChannel() {
        return Finding.of(
                Cause.NO_CHANNEL,
                inquiry.size(),
                "%s for another space, but no channel serves this transmission queue. Define a sender with XMITQ(%s)."
                        .formatted(
                                inquiry.are(inquiry.size()),
                                Wording.literal(inquiry.queue().name())),
                Remedy.ofMqsc("See the channels", "DISPLAY CHANNEL(*) XMITQ"));
    }

    private Finding ofState(ChannelStatus status, long queued) {
        long messages = inquiry.message().isPresent() ? 1 : queued;
        String text = "%s waiting for channel %s%s, which "
                .formatted(
                        inquiry.are(messages),
                        status.channel(),
                        status.address().isEmpty() ? "" : " to " + status.address());
        String error = status.lastError().isEmpty() ? "" : " The last error: " + status.lastError();
        return switch (status.state()) {
            case RETRYING ->
                Finding.of(
                        Cause.CHANNEL_RETRYING,
                        messages,
                        text + "is retrying after "
                                + Wording.count(status.traffic().failures(), "failure")
                                + status.traffic()
                                        .nextAttempt()
                                        .map(next -> ", next at " + inquiry.time(next.toEpochMilli()))
                                        .orElse("")
                                + "." + error,
                        on(status, "Test the way", "PING", ""),
                        on(status, "Once that works, retry now", "START", ""));
            case PAUSED ->
                Finding.of(
                        Cause.CHANNEL_BLOCKED,
                        messages,
                        text + "waits for room on a queue at its other end. Explain that queue there." + error);
            case INACTIVE, STOPPING, STOPPED ->
                Finding.of(
                        Cause.CHANNEL_STOPPED,
                        messages,
                        text + "is " + status.state().name().toLowerCase(Locale.ROOT)
                                + ". Channels run only while their space is served." + error,
                        on(status, "Start it", "START", ""));
            case BINDING -> Finding.of(Cause.IN_LINE, messages, text + "is connecting." + error);
            case RUNNING -> Finding.of(Cause.IN_LINE, messages, text + "is running.");
        };
    }

    private static Finding inDoubt(ChannelStatus status) {
        long messages = status.progress().inDoubt();
        return Finding.of(
                Cause.IN_DOUBT,
                messages,
                ("Channel %s has a batch of %s in doubt, and settles it when it next connects. Force it only if the"
                                + " other space is lost: a wrong choice loses or doubles the batch.")
                        .formatted(status.channel(), Wording.messages(messages)),
                on(status, "To force it, if the batch has arrived", "RESOLVE", " ACTION(COMMIT)"),
                on(status, "Or if it has not", "RESOLVE", " ACTION(BACKOUT)"));
    }

    private static Remedy on(ChannelStatus status, String purpose, String verb, String parameters) {
        return Remedy.ofMqsc(purpose, verb + " CHANNEL(" + Wording.literal(status.channel()) + ")" + parameters);
    }
}
