package io.qspace.itests.harness;

import io.qspace.example.bank.Answer.Status;
import io.qspace.example.bank.Transfer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Optional;
import org.jboss.dmr.ModelNode;

/** Calls the example bank over HTTP. An {@link IOException} means that the outcome is unknown. Thread-safe. */
public final class BankClient {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final URI server;

    public BankClient(URI server) {
        this.server = server;
    }

    public void submit(Transfer transfer) throws IOException, InterruptedException {
        post("/bank/transfers", """
                {"id": "%s", "from": "%s", "to": "%s", "cents": %d}""".formatted(transfer.id(), transfer.from(), transfer.to(), transfer.cents()));
    }

    public Optional<Status> collect(Transfer transfer) throws IOException, InterruptedException {
        return Optional.of(post("/bank/transfers/" + transfer.id() + "/collect", ""))
                .filter(json -> !json.isEmpty())
                .map(json -> Status.valueOf(
                        ModelNode.fromJSONString(json).get("status").asString()));
    }

    private String post(String path, String json) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(server.resolve(path))
                .header("Content-Type", "application/json")
                .timeout(Duration.ofMinutes(2))
                .POST(BodyPublishers.ofString(json))
                .build();
        HttpResponse<String> response = http.send(request, BodyHandlers.ofString());
        if (response.statusCode() >= 300) {
            throw new IllegalStateException(
                    "The bank answered %d to %s: %s".formatted(response.statusCode(), path, response.body()));
        }
        return response.body();
    }
}
