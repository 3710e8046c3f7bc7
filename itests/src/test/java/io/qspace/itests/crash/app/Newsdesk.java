package io.qspace.itests.crash.app;

import jakarta.annotation.Resource;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Publishes a headline, and answers with what the {@link Subscriber} has heard so far. */
@WebServlet("/desk")
public class Newsdesk extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Resource(lookup = "qspace/ConnectionFactory")
    private transient ConnectionFactory factory;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try (JMSContext jms = factory.createContext()) {
            jms.createProducer().send(jms.createTopic("news"), "headline");
        }
        response.getWriter().print(Subscriber.heard);
    }
}
