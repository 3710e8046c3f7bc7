package io.qspace.internal.security;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.internal.port.Authority;
import io.qspace.internal.port.Gather;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A reader that checks its user's right again whenever the policy has changed. */
final class GuardedReader implements QueueReader {
    private final Pass pass;
    private final String queue;
    private final QueueReader reader;

    /** The edition of the policy under which getting was last allowed. */
    private long allowedUnder = -1;

    /** Where the notice would go if the message last taken were rejected. */
    private Optional<String> noticeQueue = Optional.empty();

    GuardedReader(Pass pass, String queue, QueueReader reader) {
        this.pass = pass;
        this.queue = queue;
        this.reader = reader;
    }

    @Override
    public Optional<Delivery> get(Scope scope, Duration wait) {
        requireGet();
        Optional<Delivery> found = reader.get(scope, wait);
        found.ifPresent(this::note);
        return found;
    }

    @Override
    public List<Delivery> getAll(Gather gather, Scope scope, Duration wait) {
        return getAll(gather, scope, wait, pieces -> {});
    }

    @Override
    public List<Delivery> getAll(Gather gather, Scope scope, Duration wait, Consumer<List<Delivery>> check) {
        requireGet();
        List<Delivery> found = reader.getAll(gather, scope, wait, check);
        found.forEach(this::note);
        return found;
    }

    @Override
    public Optional<Claim> claim(Duration wait) {
        requireGet();
        Optional<Claim> found = reader.claim(wait);
        requireGet();
        found.map(Claim::delivery).ifPresent(this::note);
        return found;
    }

    @Override
    public void accept(Scope scope) {
        requireGet();
        reader.accept(scope);
    }

    @Override
    public void release() {
        reader.release();
    }

    @Override
    public void attempt(boolean alone) {
        reader.attempt(alone);
    }

    @Override
    public void fail(String cause) {
        reader.fail(cause);
    }

    @Override
    public void excuse() {
        reader.excuse();
    }

    @Override
    public void reject(Envelope notice) {
        noticeQueue.ifPresent(address -> pass.check(rights -> new Destinations(rights).requireToSend(address, notice)));
        reader.reject(notice);
    }

    @Override
    public Optional<Delivery> browse() {
        pass.check(rights -> new Destinations(rights).requireToRead(Authority.BROWSE, queue));
        return reader.browse();
    }

    @Override
    public void pause() {
        reader.pause();
    }

    @Override
    public void resume() {
        reader.resume();
    }

    @Override
    public void close() {
        reader.close();
    }

    private void requireGet() {
        long edition = pass.gate.facts.edition();
        if (edition != allowedUnder) {
            try {
                pass.check(rights -> new Destinations(rights).requireToRead(Authority.GET, queue));
            } catch (RuntimeException refusal) {
                reader.release();
                throw refusal;
            }
            allowedUnder = edition;
        }
    }

    private void note(Delivery message) {
        noticeQueue = message.envelope().failTo().or(message.envelope()::replyTo);
    }
}
