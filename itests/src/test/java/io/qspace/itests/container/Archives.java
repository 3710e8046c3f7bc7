package io.qspace.itests.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.qspace.itests.harness.Build;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.hamcrest.Matcher;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.EmptyAsset;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.ResourceAdapterArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Builds what the tests deploy. */
public final class Archives {
    private static final String DEFAULT_ADAPTER = "qspace";
    private static final String ADAPTER_DESCRIPTOR = "META-INF/ironjacamar.xml";

    private Archives() {}

    /** An application in which a test runs. */
    public static WebArchive forTest(Class<?> test) {
        return forTest(test, DEFAULT_ADAPTER);
    }

    public static WebArchive forTest(Class<?> test, String adapter) {
        return application(test.getSimpleName(), adapter)
                .addClass(test)
                .addAsWebInfResource(EmptyAsset.INSTANCE, "beans.xml")
                .addAsLibraries(Stream.of(Assertions.class, Awaitility.class, Matcher.class)
                        .map(library -> Build.jarOf(library).toFile())
                        .toArray(File[]::new));
    }

    public static WebArchive withBean(String name, Class<?> bean) {
        return application(name, DEFAULT_ADAPTER).addClass(bean);
    }

    /** The shipped RAR under another name, with its factories under {@code java:/NAME/} and other settings. */
    public static ResourceAdapterArchive adapter(String name, String url, int holdMillis) throws IOException {
        return adapter(name, Map.of("url", url, "visibilityHoldMillis", String.valueOf(holdMillis)));
    }

    public static ResourceAdapterArchive adapter(String name, Map<String, String> properties) throws IOException {
        var shipped = ShrinkWrap.createFromZipFile(ResourceAdapterArchive.class, Build.RAR.toFile());
        String descriptor;
        try (var in = shipped.get(ADAPTER_DESCRIPTOR).getAsset().openStream()) {
            descriptor = new String(in.readAllBytes(), UTF_8).replace("java:/qspace/", "java:/" + name + "/");
        }
        String settings = properties.entrySet().stream()
                .map(each ->
                        "<config-property name=\"%s\">%s</config-property>".formatted(each.getKey(), each.getValue()))
                .collect(joining("", "<ironjacamar>", ""));
        shipped.delete(ADAPTER_DESCRIPTOR);
        return ShrinkWrap.create(ResourceAdapterArchive.class, name + ".rar")
                .merge(shipped)
                .add(new StringAsset(descriptor.replace("<ironjacamar>", settings)), ADAPTER_DESCRIPTOR);
    }

    private static WebArchive application(String name, String adapter) {
        WebArchive war = ShrinkWrap.create(WebArchive.class, name + ".war")
                .addClass(Fixture.class)
                .setManifest(new StringAsset("Dependencies: deployment." + adapter + ".rar\n"));
        return adapter.equals(DEFAULT_ADAPTER) ? war : war.addAsWebInfResource(binding(adapter), "jboss-ejb3.xml");
    }

    private static StringAsset binding(String adapter) {
        return new StringAsset("""
                <jboss:ejb-jar xmlns:jboss="urn:jboss:jakartaee:1.0" xmlns="https://jakarta.ee/xml/ns/jakartaee"
                               xmlns:r="urn:resource-adapter-binding:2.0" version="4.0">
                  <assembly-descriptor>
                    <r:resource-adapter-binding>
                      <ejb-name>*</ejb-name>
                      <r:resource-adapter-name>%s.rar</r:resource-adapter-name>
                    </r:resource-adapter-binding>
                  </assembly-descriptor>
                </jboss:ejb-jar>""".formatted(adapter));
    }
}
