package io.qspace.internal.jms;

import io.qspace.internal.selector.MessageFields;
import jakarta.jms.ConnectionMetaData;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;

/** The versions of the specification and of QSpace. The latter comes from the jar's manifest, if there is one. */
final class JmsMetaData implements ConnectionMetaData {
    private static final String VERSION =
            Objects.requireNonNullElse(JmsMetaData.class.getPackage().getImplementationVersion(), "0.0");

    @Override
    public String getJMSVersion() {
        return getJMSMajorVersion() + "." + getJMSMinorVersion();
    }

    @Override
    public int getJMSMajorVersion() {
        return 3;
    }

    @Override
    public int getJMSMinorVersion() {
        return 1;
    }

    @Override
    public String getJMSProviderName() {
        return "QSpace";
    }

    @Override
    public String getProviderVersion() {
        return VERSION;
    }

    @Override
    public int getProviderMajorVersion() {
        return versionPart(0);
    }

    @Override
    public int getProviderMinorVersion() {
        return versionPart(1);
    }

    @Override
    public Enumeration<String> getJMSXPropertyNames() {
        return Collections.enumeration(
                List.of("JMSXDeliveryCount", MessageFields.GROUP_ID, MessageFields.GROUP_SEQUENCE, "JMSXUserID"));
    }

    private static int versionPart(int index) {
        return Integer.parseInt(VERSION.split("\\D", -1)[index]);
    }
}
