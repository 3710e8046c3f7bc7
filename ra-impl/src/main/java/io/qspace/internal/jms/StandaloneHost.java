package io.qspace.internal.jms;

import io.qspace.internal.client.Link;
import io.qspace.internal.client.VisibilityHold;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;

/** A Java SE connection's own hold on its space. Each session gets a link to itself. */
final class StandaloneHost implements Host {
    private final SpaceUrl url;
    private final Space space;
    private final SpaceSession control;

    StandaloneHost(SpaceUrl url) {
        this.url = url;
        space = Space.open(url);
        try {
            control = space.openSession();
        } catch (RuntimeException e) {
            space.close();
            throw e;
        }
    }

    String visitor() {
        return url.visitor();
    }

    Link openLink() {
        return linkTo(space);
    }

    /** Opens a link even if the connection has closed. */
    Link reopenLink() {
        try (Space reopened = Space.open(url)) {
            return linkTo(reopened);
        }
    }

    @Override
    public boolean isContainer() {
        return false;
    }

    @Override
    public Lease lease() {
        Link link = openLink();
        return new Lease(() -> link, link::close);
    }

    @Override
    public SpaceSession control() {
        return control;
    }

    @Override
    public void close() {
        try (space) {
            control.close();
        }
    }

    private Link linkTo(Space target) {
        return new Link(target.openSession(), url.transactionTimeout(), VisibilityHold.NONE);
    }
}
