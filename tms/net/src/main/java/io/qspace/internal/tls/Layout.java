package io.qspace.internal.tls;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which files make up a key repository just now. In a directory their names decide, so that a certificate which merely
 * lies there is not trusted.
 *
 * @param bundle the one file in {@code own} also says whom to trust
 */
record Layout(List<Path> own, List<Path> trusted, List<Path> revocations, boolean bundle) {
    private static final String FORMS = "crt|cer|pem|der|p7b|p12|pfx|jks";
    private static final Pattern TRUSTED = Pattern.compile("(ca|truststore)([._-].*)?\\.(" + FORMS + ")");
    private static final Pattern REVOCATIONS = Pattern.compile("[^.].*\\.crl|(|[^.].*[._-])crl\\.(pem|der)");

    static Layout of(Path repository, String label) {
        if (!Files.isDirectory(repository)) {
            Path file = fileOf(repository);
            Path list = file.resolveSibling(nameOf(file).replaceFirst("\\.[^.]*$", "") + ".crl");
            return new Layout(List.of(file), List.of(), Files.exists(list) ? List.of(list) : List.of(), true);
        }
        Pattern own = Pattern.compile(Pattern.quote(label.isEmpty() ? "tls" : label) + "\\.(key|" + FORMS + ")");
        try (Stream<Path> entries = Files.list(repository)) {
            List<Path> files = entries.sorted().toList();
            List<Path> revocations = named(files, REVOCATIONS);
            List<Path> trusted = named(files, TRUSTED).stream()
                    .filter(file -> !revocations.contains(file))
                    .toList();
            return new Layout(named(files, own), trusted, revocations, false);
        } catch (IOException | UncheckedIOException e) {
            throw KeyFile.unreadable(repository, e);
        }
    }

    /** Returns a value that changes when a file is written, replaced, added or removed, or a link is moved. */
    List<String> stamp() {
        List<String> stamp = new ArrayList<>();
        for (Path file :
                Stream.of(own, trusted, revocations).flatMap(List::stream).toList()) {
            try {
                BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
                stamp.add(file + " " + facts.fileKey() + " " + facts.size() + " " + facts.lastModifiedTime() + " "
                        + Files.isReadable(file));
            } catch (IOException e) {
                throw KeyFile.unreadable(file, e);
            }
        }
        return stamp;
    }

    /** MQ names its repository without the extension. */
    private static Path fileOf(Path repository) {
        Path file = Stream.of("", ".p12", ".pem", ".kdb")
                .map(extension -> repository.resolveSibling(nameOf(repository) + extension))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> KeyFile.unusable(
                        repository, "there is no such file or directory; check the path and its permissions"));
        if (nameOf(file).endsWith(".kdb")) {
            throw KeyFile.unusable(file, "IBM's key databases cannot be read; export its contents as PKCS12");
        }
        return file;
    }

    private static List<Path> named(List<Path> files, Pattern name) {
        return files.stream()
                .filter(file -> name.matcher(nameOf(file)).matches())
                .toList();
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
