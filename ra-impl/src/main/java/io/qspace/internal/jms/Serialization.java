package io.qspace.internal.jms;

import jakarta.jms.MessageFormatException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Java serialization for object messages, read with the calling thread's context class loader. */
final class Serialization {
    private Serialization() {}

    static byte[] write(Serializable object) throws MessageFormatException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        } catch (IOException e) {
            throw Errors.badFormat("Cannot serialize a " + object.getClass().getName() + ": " + e, e);
        }
        return bytes.toByteArray();
    }

    static @Nullable Serializable readOwn(byte[] bytes) throws MessageFormatException {
        return read(bytes, null);
    }

    static @Nullable Serializable readAllowed(byte[] bytes) throws MessageFormatException {
        return read(bytes, new AllowList(bytes.length));
    }

    private static @Nullable Serializable read(byte[] bytes, @Nullable AllowList allowList)
            throws MessageFormatException {
        try (ObjectInputStream in = new ContextInputStream(bytes)) {
            if (allowList != null) {
                // Merged, or ours would replace the filter of the whole JVM.
                in.setObjectInputFilter(ObjectInputFilter.merge(allowList, in.getObjectInputFilter()));
            }
            return (Serializable) in.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
            String refusal = allowList == null ? null : allowList.refusal();
            throw Errors.badFormat("Cannot read the message's object: " + (refusal == null ? e : refusal), e);
        }
    }

    private static final class ContextInputStream extends ObjectInputStream {
        ContextInputStream(byte[] bytes) throws IOException {
            super(new ByteArrayInputStream(bytes));
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(
                        description.getName(), false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException e) {
                return super.resolveClass(description);
            }
        }
    }
}
