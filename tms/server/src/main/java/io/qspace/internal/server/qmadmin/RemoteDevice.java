package io.qspace.internal.server.qmadmin;

import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.tool.Attachment;
import java.util.List;

/** A server, as a device that has just the one space that it serves. */
record RemoteDevice(SpaceUrl url) implements Device {
    @Override
    public boolean has(String space) {
        return spaces().contains(space);
    }

    @Override
    public List<String> spaces() {
        try (Attachment served = new Attachment(url)) {
            return List.of(served.session().identity().name());
        }
    }

    /**
     * The name is checked again on each connection, in case another space has taken the address. In a channel table it
     * would choose other definitions.
     */
    @Override
    public Attachment attach(String space) {
        return new Attachment(url.isRemote() ? url.with("name", space) : url);
    }

    @Override
    public String locationOf(String space) {
        return toString();
    }

    @Override
    public LocalDevice local() {
        throw new Refusal("This command works on the device's files; run it on the machine of " + this
                + ", with the directory above the space's own");
    }

    @Override
    public String toString() {
        return url.anonymous().toString();
    }
}
