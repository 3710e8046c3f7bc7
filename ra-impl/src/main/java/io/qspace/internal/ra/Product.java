package io.qspace.internal.ra;

import jakarta.resource.spi.ManagedConnectionMetaData;
import java.util.Objects;

/** What the container is told about the resource manager. */
record Product(String user) implements ManagedConnectionMetaData {
    static final String NAME = "QSpace";
    static final String VERSION =
            Objects.requireNonNullElse(Product.class.getPackage().getImplementationVersion(), "unknown");

    @Override
    public String getEISProductName() {
        return NAME;
    }

    @Override
    public String getEISProductVersion() {
        return VERSION;
    }

    @Override
    public int getMaxConnections() {
        return 0;
    }

    @Override
    public String getUserName() {
        return user;
    }
}
