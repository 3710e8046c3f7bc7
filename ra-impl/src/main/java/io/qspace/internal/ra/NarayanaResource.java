package io.qspace.internal.ra;

import javax.transaction.xa.XAResource;
import org.jboss.tm.XAResourceWrapper;

/**
 * A resource that tells Narayana which store it belongs to. Without that name, a crash just after our commit leaves a
 * record in the transaction log that recovery warns about for ever. Loaded only where the interface exists.
 */
final class NarayanaResource extends ContainerResource implements XAResourceWrapper {
    private NarayanaResource(LinkSlot slot) {
        super(slot, WhenDown.REPORT);
    }

    /** Declared to return the superclass, so that verifying the caller does not load this class. */
    static ContainerResource named(LinkSlot slot) {
        return new NarayanaResource(slot);
    }

    @Override
    public XAResource getResource() {
        return this;
    }

    @Override
    public String getProductName() {
        return Product.NAME;
    }

    @Override
    public String getProductVersion() {
        return Product.VERSION;
    }

    @Override
    public String getJndiName() {
        return toString();
    }
}
