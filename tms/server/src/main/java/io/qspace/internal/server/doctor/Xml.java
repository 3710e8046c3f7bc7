package io.qspace.internal.server.doctor;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a configuration file. Namespaces are ignored, since they change with each release of a server. */
record Xml(Element element) {
    static Xml read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return new Xml(builder.parse(in).getDocumentElement());
        } catch (SAXException | ParserConfigurationException e) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "%s cannot be read as XML (%s); give the server's configuration file"
                            .formatted(file, e.getMessage()),
                    e);
        }
    }

    String name() {
        return element.getTagName();
    }

    /** Returns the elements of this name, at any depth below. */
    Stream<Xml> all(String name) {
        NodeList found = element.getElementsByTagName(name);
        return IntStream.range(0, found.getLength()).mapToObj(i -> new Xml((Element) found.item(i)));
    }

    /** Returns an attribute, or nothing as empty text. */
    String get(String attribute) {
        return element.getAttribute(attribute);
    }

    String text() {
        return element.getTextContent().strip();
    }

    /** Finds a setting that one release writes as an attribute below here, and another as an element. */
    Optional<String> setting(String name) {
        return Stream.concat(all("*").map(each -> each.get(name)), all(name).map(Xml::text))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    /** Returns the name and value attributes of the elements of this name. */
    Map<String, String> pairs(String name) {
        Map<String, String> pairs = new HashMap<>();
        all(name).forEach(each -> pairs.put(each.get("name"), each.get("value")));
        return pairs;
    }
}
