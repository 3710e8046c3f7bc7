package io.qspace.itests.benchmark.app;

import jakarta.annotation.Resource;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.transaction.UserTransaction;
import java.nio.ByteBuffer;
import java.util.BitSet;

/** Sends numbered requests and receives their replies, in batches, and answers how many went round each second. */
@WebServlet("/round")
public class Driver extends HttpServlet {
    public static final String REQUESTS = "java:/benchmark/Requests";
    public static final String REPLIES = "java:/benchmark/Replies";

    private static final long serialVersionUID = 1L;
    private static final int BATCH = 100;

    @Resource
    private transient ConnectionFactory factory;

    @Resource(lookup = REQUESTS)
    private transient Queue requests;

    @Resource(lookup = REPLIES)
    private transient Queue replies;

    @Resource
    private transient UserTransaction transaction;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        int count = Integer.parseInt(request.getParameter("count"));
        try {
            long start = System.nanoTime();
            for (int first = 0; first < count; first += BATCH) {
                send(first);
            }
            BitSet answered = new BitSet();
            for (int first = 0; first < count; first += BATCH) {
                receive(answered);
            }
            if (answered.nextClearBit(0) != count) {
                throw new IllegalStateException(
                        "Request " + answered.nextClearBit(0) + " got no reply, and another two");
            }
            response.getWriter().print(count / ((System.nanoTime() - start) / 1e9));
        } catch (Exception e) {
            throw new ServletException(e);
        }
    }

    private void send(int first) throws Exception {
        transaction.begin();
        try (JMSContext jms = factory.createContext()) {
            for (int number = first; number < first + BATCH; number++) {
                jms.createProducer()
                        .send(requests, ByteBuffer.allocate(1024).putInt(number).array());
            }
        }
        transaction.commit();
    }

    private void receive(BitSet answered) throws Exception {
        transaction.begin();
        try (JMSContext jms = factory.createContext();
                JMSConsumer consumer = jms.createConsumer(replies)) {
            for (int i = 0; i < BATCH; i++) {
                answered.set(ByteBuffer.wrap(consumer.receiveBody(byte[].class, 60_000))
                        .getInt());
            }
        }
        transaction.commit();
    }
}
