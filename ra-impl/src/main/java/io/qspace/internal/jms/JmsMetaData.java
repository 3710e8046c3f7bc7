package io.qspace.internal.jms;

import io.qspace.internal.selector.MessageFields;
import jakarta.jms.ConnectionMetaData;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Properties;

/** The versions of the specification and of QSpace. */
final class JmsMetaData implements ConnectionMetaData {
    private static final String VERSION = builtVersion();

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

    /** Maven puts this file in the jar. Classes that are run from a directory have no version. */
    private static String builtVersion() {
        Properties build = new Properties();
        try (InputStream in =
                JmsMetaData.class.getResourceAsStream("/META-INF/maven/io.qspace/qspace-ra-impl/pom.properties")) {
            if (in != null) {
                build.load(in);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return build.getProperty("version", "0.0");
    }

    private static int versionPart(int index) {
        return Integer.parseInt(VERSION.split("\\D", -1)[index]);
    }
}
