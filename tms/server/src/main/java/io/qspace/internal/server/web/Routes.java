package io.qspace.internal.server.web;

import static java.lang.System.Logger.Level.ERROR;
import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.qspace.api.QSpaceException;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.server.web.Exchange.Form;
import io.qspace.internal.server.web.Reception.Visit;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Every path that the server answers, and what guards it. */
record Routes(Origins origins, Reception reception, History history, String location) implements HttpHandler {
    private static final System.Logger LOG = System.getLogger(Routes.class.getName());

    private static final String API = "/api/";
    private static final Pattern ASSET = Pattern.compile("/([a-z]+\\.(html|css|js|svg))");
    private static final Map<String, String> ASSET_TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    @Override
    public void handle(HttpExchange http) throws IOException {
        try (http) {
            Exchange request = new Exchange(http);
            try {
                route(request);
            } catch (Rebuff rebuff) {
                refuse(request, rebuff);
            } catch (QSpaceException refusal) {
                refuse(request, Rebuff.of(refusal));
            } catch (RuntimeException bug) {
                LOG.log(ERROR, "A request over HTTP failed", bug);
                refuse(request, new Rebuff(HTTP_INTERNAL_ERROR, "The request failed; see the server's log"));
            }
        }
    }

    private void route(Exchange request) throws IOException {
        origins.requireOwnHost(request);
        String path = request.path();
        boolean isCall = path.startsWith(API);
        if (!request.isRead() && !(isCall && request.method().equals("POST"))) {
            request.addHeader("Allow", isCall ? "GET, HEAD, POST" : "GET, HEAD");
            throw new Rebuff(HTTP_BAD_METHOD, "This path does not take that method; see the Allow header");
        }
        if (isCall) {
            origins.requireOwnPage(request);
            request.answer(HTTP_OK, "application/json", Json.of(call(path.substring(API.length()), request)));
            return;
        }
        switch (path) {
            case "/health/live" -> request.answer(HTTP_OK, Exchange.TEXT, "live\n");
            case "/health/ready" -> answerReadiness(request);
            case "/metrics" -> request.answer(HTTP_OK, Meters.CONTENT_TYPE, scrape(request));
            default -> answerWithAsset(request, path.equals("/") ? "/index.html" : path);
        }
    }

    private Object call(String name, Exchange request) throws IOException {
        Form form = request.form();
        if (!request.isRead() && name.equals("sign-in")) {
            return Map.of("token", reception.signIn(request, form.required("user"), form.required("password")));
        }
        if (!request.isRead() && name.equals("sign-out")) {
            reception.signOut(request);
            return Map.of();
        }
        try (Visit visit = reception.admitByToken(request)) {
            return request.isRead()
                    ? new Views(visit.session(), visit.user(), history, location).show(name, form)
                    : new Changes(visit.session()).make(name, form);
        }
    }

    /** An owner that asks for a password has shown that it serves. Anyone may ask, so no cause is given. */
    private void answerReadiness(Exchange request) throws IOException {
        boolean ready;
        try {
            ready = reception.ask(SpaceSession::isUsable).orElse(true);
        } catch (QSpaceException e) {
            ready = false;
        }
        request.answer(ready ? HTTP_OK : HTTP_UNAVAILABLE, Exchange.TEXT, ready ? "ready\n" : "not ready\n");
    }

    private String scrape(Exchange request) {
        try (Visit visit = reception.admitByPassword(request)) {
            return Meters.of(visit.session());
        } catch (QSpaceException e) {
            if (Rebuff.of(e).status != HTTP_UNAVAILABLE) {
                throw e;
            }
            return Meters.ofAbsentSpace();
        }
    }

    private static void answerWithAsset(Exchange request, String path) throws IOException {
        Matcher asset = ASSET.matcher(path);
        try (InputStream content = asset.matches() ? Routes.class.getResourceAsStream(asset.group(1)) : null) {
            if (content == null) {
                throw noSuchPath();
            }
            String type = ASSET_TYPES.get(asset.group(2)) + "; charset=utf-8";
            request.answer(HTTP_OK, type, new String(content.readAllBytes(), UTF_8));
        }
    }

    static Rebuff noSuchPath() {
        return new Rebuff(HTTP_NOT_FOUND, "There is nothing here; try /, /metrics, /health/live or /health/ready");
    }

    private static void refuse(Exchange request, Rebuff rebuff) throws IOException {
        if (rebuff.status == HTTP_UNAUTHORIZED) {
            request.addHeader(
                    "WWW-Authenticate",
                    request.path().startsWith(API) ? "Bearer" : "Basic realm=\"QSpace\", charset=\"UTF-8\"");
        }
        request.answer(rebuff.status, Exchange.TEXT, rebuff.getMessage() + "\n");
    }
}
