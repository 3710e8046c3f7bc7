package io.qspace.itests.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Edits {@code domain.xml} before the first start. As shipped, Payara listens everywhere, seeks peers and phones home. */
final class PayaraDomain {
    private PayaraDomain() {}

    /** Leaves only listeners on free loopback ports, two of them given. */
    static void confine(Path domainXml, int httpPort, int adminPort, Iterator<Integer> otherPorts) throws IOException {
        // With this option H2 opens a port of its own.
        Files.writeString(domainXml, Files.readString(domainXml).replace(";AUTO_SERVER=TRUE", ""));
        try {
            Document domain = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(domainXml.toFile());
            Element config = within(domain.getDocumentElement(), "config").stream()
                    .filter(each -> each.getAttribute("name").equals("server-config"))
                    .findFirst()
                    .orElseThrow();
            switchOffServices(config);
            for (Element listener : within(config, "network-listener", "iiop-listener", "jmx-connector")) {
                int port = switch (listener.getAttribute("name")) {
                    case "http-listener-1" -> httpPort;
                    case "admin-listener" -> adminPort;
                    default -> otherPorts.next();
                };
                listener.setAttribute("address", Loopback.HOST);
                listener.setAttribute("port", String.valueOf(port));
            }
            // Each transaction that a test freezes keeps a thread.
            within(config, "thread-pool").forEach(pool -> pool.setAttribute("max-thread-pool-size", "200"));
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(domain), new StreamResult(domainXml.toFile()));
        } catch (ParserConfigurationException | SAXException | TransformerException e) {
            throw new IOException("Cannot edit " + domainXml, e);
        }
    }

    private static void switchOffServices(Element config) {
        add(config, "phone-home-runtime-configuration");
        within(config, "hazelcast-config-specific-configuration", "jmx-connector", "phone-home-runtime-configuration")
                .forEach(service -> service.setAttribute("enabled", "false"));
        Element jms = add(config, "jms-service");
        jms.setAttribute("type", "DISABLED");
        jms.setAttribute("default-jms-host", "default_JMS_host");
        Element host = add(jms, "jms-host");
        host.setAttribute("name", "default_JMS_host");
        host.setAttribute("host", Loopback.HOST);
        host.setAttribute("lazy-init", "false");
    }

    private static Element add(Element parent, String tag) {
        return (Element) parent.appendChild(parent.getOwnerDocument().createElement(tag));
    }

    private static List<Element> within(Element parent, String... tags) {
        List<Element> found = new ArrayList<>();
        for (String tag : tags) {
            NodeList nodes = parent.getElementsByTagName(tag);
            for (int i = 0; i < nodes.getLength(); i++) {
                found.add((Element) nodes.item(i));
            }
        }
        return found;
    }
}
