package io.qspace.interop;

import io.qspace.api.QueueDefinition;
import io.qspace.internal.jms.JmsQueue;
import io.qspace.internal.jms.JmsTopic;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.jms.QSpaceConnectionFactory;
import java.util.HashMap;
import java.util.Map;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import org.objectweb.jtests.jms.admin.Admin;

/** What the JORAM suite asks of a provider. The suite makes one for each test. */
public final class JoramAdmin implements Admin {
    static volatile String url;

    private final Map<String, Object> bound = new HashMap<>();

    @Override
    public String getName() {
        return "QSpace";
    }

    @Override
    public Context createContext() throws NamingException {
        return new InitialContext(true) {
            @Override
            public Object lookup(String name) throws NamingException {
                if (!bound.containsKey(name)) {
                    throw new NameNotFoundException(name);
                }
                return bound.get(name);
            }
        };
    }

    @Override
    public void createConnectionFactory(String name) {
        bound.put(name, new QSpaceConnectionFactory(url));
    }

    @Override
    public void createQueueConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void createTopicConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void createQueue(String name) {
        administer(new Command.DefineQueue(QueueDefinition.named(name)));
        bound.put(name, new JmsQueue(name));
    }

    @Override
    public void createTopic(String name) {
        bound.put(name, new JmsTopic(name));
    }

    @Override
    public void deleteQueue(String name) {
        administer(new ObjectCommand.Delete(ObjectKind.LOCAL_QUEUE, name, true, true));
        bound.remove(name);
    }

    @Override
    public void deleteTopic(String name) {
        bound.remove(name);
    }

    @Override
    public void deleteConnectionFactory(String name) {
        ((QSpaceConnectionFactory) bound.remove(name)).close();
    }

    @Override
    public void deleteQueueConnectionFactory(String name) {
        deleteConnectionFactory(name);
    }

    @Override
    public void deleteTopicConnectionFactory(String name) {
        deleteConnectionFactory(name);
    }

    // An embedded space has no server to start.

    @Override
    public void startServer() {}

    @Override
    public void stopServer() {}

    @Override
    public void start() {}

    @Override
    public void stop() {}

    private static void administer(Command<?> command) {
        try (Space space = Space.open(SpaceUrl.parse(url));
                SpaceSession session = space.openSession()) {
            session.administer(command);
        }
    }
}
