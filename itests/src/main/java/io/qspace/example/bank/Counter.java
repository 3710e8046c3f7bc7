package io.qspace.example.bank;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.time.Duration;

/** The teller over HTTP. */
@Path("transfers")
@RequestScoped
public class Counter {
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    @Inject
    private Teller teller;

    /** Answers 202 once the order and its request have committed. */
    @POST
    @Consumes(APPLICATION_JSON)
    public Response submit(Transfer transfer) {
        teller.submit(transfer);
        return Response.accepted().build();
    }

    /** Hands over a transfer's answer, once; 204 if there is none yet. */
    @POST
    @Path("{id}/collect")
    @Produces(APPLICATION_JSON)
    public Response collect(@PathParam("id") String id) {
        return teller.collect(id, PATIENCE)
                .map(Response::ok)
                .orElseGet(Response::noContent)
                .build();
    }
}
