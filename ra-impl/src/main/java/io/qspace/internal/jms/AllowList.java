package io.qspace.internal.jms;

import jakarta.jms.MessageFormatException;
import java.io.ObjectInputFilter;
import org.jspecify.annotations.Nullable;

/** Decides what one received object may contain, and remembers why it refused. */
final class AllowList implements ObjectInputFilter {
    private static final String PROPERTY = "qspace.serialFilter";

    /** Hashing nested sets takes time that doubles with each level. */
    private static final int MAX_DEPTH = 20;

    /** An array longer than the whole body is a lie that costs memory, except for a small hash table. */
    private static final int ARRAY_SLACK = 1024;

    private static final String JDK_VALUES = String.join(
            ";",
            in("java.lang", "Boolean Byte Character Double Enum Float Integer Long Number Object Short String"),
            in("java.lang", "String$CaseInsensitiveComparator StringBuffer StringBuilder"),
            in("java.math", "*"),
            in("java.net", "URI"),
            in("java.time", "**"),
            in("java.sql", "Date Time Timestamp"),
            in("java.util", "BitSet Currency Date Locale UUID"),
            in("java.util", "Calendar GregorianCalendar SimpleTimeZone TimeZone"),
            in("sun.util.calendar", "ZoneInfo"),
            in("java.util", "Comparators$NaturalOrderComparator IdentityHashMap PriorityQueue"),
            in("java.util.concurrent", "ConcurrentHashMap* ConcurrentLinked* ConcurrentSkipList* CopyOnWriteArray*"),
            in("java.util.concurrent.atomic", "AtomicBoolean AtomicInteger AtomicLong"),
            // The serial form of ConcurrentHashMap still has its locks.
            in("java.util.concurrent.locks", "AbstractOwnableSynchronizer AbstractQueuedSynchronizer ReentrantLock*"),
            in("java.util", "ArrayDeque ArrayList Arrays$ArrayList LinkedList Stack Vector"),
            in("java.util", "EnumSet* HashSet JumboEnumSet LinkedHashSet RegularEnumSet TreeSet"),
            in("java.util", "AbstractMap$* EnumMap HashMap Hashtable LinkedHashMap Map$Entry Properties TreeMap"),
            in("java.util", "CollSer Collections$* ImmutableCollections$*"));

    private final ObjectInputFilter patterns;
    private @Nullable String refusal;

    AllowList(int bodyLength) throws MessageFormatException {
        String configured = System.getProperty(PROPERTY, "").strip();
        // The last limit and the first matching class pattern win, so the configured ones override ours.
        String all = "maxdepth=%s;maxarray=%s;%s;%s;!*"
                .formatted(MAX_DEPTH, (long) bodyLength + ARRAY_SLACK, configured, JDK_VALUES);
        try {
            patterns = ObjectInputFilter.Config.createFilter(all);
        } catch (IllegalArgumentException e) {
            throw Errors.badFormat(
                    "System property %s is '%s', which is not a filter pattern such as com.example.**"
                            .formatted(PROPERTY, configured),
                    e);
        }
    }

    @Nullable
    String refusal() {
        return refusal;
    }

    @Override
    public Status checkInput(FilterInfo info) {
        Status status = patterns.checkInput(info);
        if (status == Status.REJECTED && refusal == null) {
            refusal = explain(info);
        }
        return status;
    }

    private String explain(FilterInfo info) {
        Class<?> type = info.serialClass();
        if (type != null && patterns.checkInput(new ClassOnly(type)) == Status.REJECTED) {
            return "class %s is not on the allow-list; if you trust it, add it to system property %s"
                    .formatted(type.getTypeName(), PROPERTY);
        }
        return "it passes a limit at depth %d, with an array of %d; raise maxdepth or maxarray in system property %s"
                .formatted(info.depth(), Math.max(info.arrayLength(), 0), PROPERTY);
    }

    private static String in(String packageName, String classes) {
        return packageName + "." + classes.replace(" ", ";" + packageName + ".");
    }

    /** A question about a class that no limit can refuse. */
    private record ClassOnly(Class<?> serialClass, long arrayLength, long depth, long references, long streamBytes)
            implements FilterInfo {
        ClassOnly(Class<?> serialClass) {
            this(serialClass, 0, 0, 0, 0);
        }
    }
}
