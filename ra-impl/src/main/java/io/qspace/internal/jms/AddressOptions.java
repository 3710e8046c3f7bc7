package io.qspace.internal.jms;

import io.qspace.api.Reason;
import jakarta.jms.InvalidDestinationException;
import java.util.Locale;
import java.util.Set;

/** What a destination's URI says about the messages sent to it, over the producer's head. The values are IBM MQ's. */
record AddressOptions(int persistence, int priority, long expiryMillis) {
    private static final int AS_PRODUCER = -2;

    static final int AS_QUEUE = -1;
    static final AddressOptions NONE = new AddressOptions(AS_PRODUCER, AS_PRODUCER, AS_PRODUCER);

    /** These tune MQ's wire format and client, which a message here does not pass through. */
    private static final Set<String> WITHOUT_EFFECT = Set.of(
            "brokerccdursubqueue",
            "brokerdursubqueue",
            "brokerversion",
            "ccsid",
            "encoding",
            "failifquiesce",
            "mdmessagecontext",
            "mdreadenabled",
            "mdwriteenabled",
            "messagebody",
            "putasyncallowed",
            "readaheadallowed",
            "readaheadclosepolicy",
            "receiveccsid",
            "receiveconversion",
            "replytostyle",
            "targetclient");

    static AddressOptions of(Address address) throws InvalidDestinationException {
        AddressOptions options = NONE;
        for (String option : address.options().split("&", -1)) {
            if (!option.isEmpty()) {
                options = options.with(address, option);
            }
        }
        return options;
    }

    private AddressOptions with(Address address, String option) throws InvalidDestinationException {
        String[] parts = option.split("=", 2);
        String key = parts[0].toLowerCase(Locale.ROOT);
        String value = parts.length == 2 ? parts[1] : "";
        switch (key) {
            case "persistence" -> {
                require(value.matches("-?[12]"), address, option, "1 (no), 2 (yes), -1 (queue's) or -2 (producer's)");
                return new AddressOptions(Integer.parseInt(value), priority, expiryMillis);
            }
            case "priority" -> {
                require(value.matches("-[12]|[0-9]"), address, option, "0 to 9, -1 (queue's) or -2 (producer's)");
                return new AddressOptions(persistence, Integer.parseInt(value), expiryMillis);
            }
            case "expiry" -> {
                require(value.matches("-2|[0-9]{1,18}"), address, option, "milliseconds, 0 (never) or -2 (producer's)");
                return new AddressOptions(persistence, priority, Long.parseLong(value));
            }
            default -> {
                require(WITHOUT_EFFECT.contains(key), address, option, "persistence, priority, expiry or targetClient");
                return this;
            }
        }
    }

    private static void require(boolean valid, Address address, String option, String expected)
            throws InvalidDestinationException {
        if (!valid) {
            throw new InvalidDestinationException(
                    "Destination '%s' has option '%s'; use %s".formatted(address, option, expected),
                    Reason.INVALID_NAME.name());
        }
    }
}
