package io.qspace.internal.model;

import static io.qspace.internal.model.Syntax.list;
import static io.qspace.internal.model.Syntax.number;
import static io.qspace.internal.model.Syntax.text;
import static io.qspace.internal.model.Syntax.word;

import java.util.List;

/** The attributes that say who may connect, as whom, and what each may do. */
public final class SecurityAttributes {
    /** Who must give a password. */
    public enum Check {
        /** Nobody, and one that is given is not looked at. */
        NONE,
        OPTIONAL,
        REQUIRED,
        /** Administrators. */
        REQDADM
    }

    public enum RuleType {
        ADDRESSMAP,
        BLOCKUSER,
        BLOCKADDR,
        USERMAP,
        QMGRMAP,
        SSLPEERMAP
    }

    /** Whom a caller that a channel rule matches runs as. */
    public enum UserSource {
        MAP,
        CHANNEL,
        NOACCESS
    }

    /** The channel of a client that names none. */
    public static final String DEFAULT_CHANNEL = "QSPACE.SVRCONN";

    /** What stands for every administrator in a {@link #USERLIST}. */
    public static final String ANY_ADMINISTRATOR = "*MQADMIN";

    public static final Attribute<Boolean> CHLAUTH = Attribute.of("CHLAUTH", Syntax.ENABLED, "ENABLED");
    public static final Attribute<String> CONNAUTH =
            Attribute.of("CONNAUTH", Syntax.NAME, "SYSTEM.DEFAULT.AUTHINFO.IDPWOS");

    /** A user's password as it is given, and its hash as it is stored. */
    public static final Attribute<String> PASSWORD = Attribute.of("PASSWORD", text(256), "");

    public static final Attribute<List<String>> GROUPS = Attribute.of("GROUPS", list(text(64), 256), "");

    public static final Attribute<Boolean> ADOPTCTX = Attribute.of("ADOPTCTX", Syntax.YES_NO, "YES");
    public static final Attribute<Check> CHCKCLNT = Attribute.of("CHCKCLNT", word(Check.class), "REQDADM");
    public static final Attribute<Check> CHCKLOCL = Attribute.of("CHCKLOCL", word(Check.class), "OPTIONAL");

    /** How many seconds a caller over the network waits to hear that its password is wrong. */
    public static final Attribute<Long> FAILDLAY = Attribute.of("FAILDLAY", number(0, 60), "1");

    public static final Attribute<String> MCAUSER = Attribute.of("MCAUSER", text(1024), "");
    public static final Attribute<Long> MAXINST = sessions("MAXINST");
    public static final Attribute<Long> MAXINSTC = sessions("MAXINSTC");

    /** Who made a subscription in a secured space. */
    public static final Attribute<String> SUBUSER = Attribute.of("SUBUSER", text(1024), "");

    /** The channels that a rule is about. */
    public static final Attribute<String> CHANNEL_PROFILE = Attribute.of("CHLAUTH", text(48), "");

    public static final Attribute<RuleType> TYPE = Attribute.of("TYPE", word(RuleType.class), "ADDRESSMAP");
    public static final Attribute<Boolean> WARN = Attribute.of("WARN", Syntax.YES_NO, "NO");
    public static final Attribute<String> ADDRESS = Attribute.of("ADDRESS", text(256), "");
    public static final Attribute<UserSource> USERSRC = Attribute.of("USERSRC", word(UserSource.class), "MAP");
    public static final Attribute<String> RULE_CHCKCLNT =
            Attribute.of("CHCKCLNT", word("ASQMGR", "REQUIRED", "REQDADM"), "ASQMGR");
    public static final Attribute<List<String>> USERLIST = Attribute.of("USERLIST", list(text(1024), 100), "");
    public static final Attribute<List<String>> ADDRLIST = Attribute.of("ADDRLIST", list(text(256), 256), "");
    public static final Attribute<String> CLNTUSER = Attribute.of("CLNTUSER", text(256), "");
    public static final Attribute<String> QMNAME = Attribute.of("QMNAME", text(48), "");
    public static final Attribute<NamePattern> SUBJECT = Attribute.of("SSLPEER", NamePattern.SYNTAX, "");
    public static final Attribute<NamePattern> ISSUER = Attribute.of("SSLCERTI", NamePattern.SYNTAX, "");

    public static final Attribute<String> PROFILE = Attribute.of("PROFILE", text(256), "");
    public static final Attribute<String> ENTITY = Attribute.of("ENTITY", text(512), "");
    public static final Attribute<String> ENTTYPE = Attribute.of("ENTTYPE", word("PRINCIPAL", "GROUP"), "PRINCIPAL");
    public static final Attribute<String> OBJTYPE = Attribute.of(
            "OBJTYPE",
            oneOf("QUEUE TOPIC QMGR RQMNAME CHANNEL CLNTCONN LISTENER SERVICE PROCESS NAMELIST AUTHINFO COMMINFO"),
            "QUEUE");
    public static final Attribute<List<String>> AUTHLIST = Attribute.of(
            "AUTHLIST",
            list(
                    oneOf("ALTUSR BROWSE CHG CLR CONNECT CRT CTRL CTRLX DLT DSP GET INQ PASSALL PASSID PUB PUT RESUME"
                            + " SET SETALL SETID SUB SYSTEM"),
                    22),
            "");

    private SecurityAttributes() {}

    /** Returns the attribute that says whom a rule of a type applies to. */
    public static Attribute<?> subjectOf(RuleType type) {
        return switch (type) {
            case ADDRESSMAP -> ADDRESS;
            case BLOCKUSER -> USERLIST;
            case BLOCKADDR -> ADDRLIST;
            case USERMAP -> CLNTUSER;
            case QMGRMAP -> QMNAME;
            case SSLPEERMAP -> SUBJECT;
        };
    }

    /** Tells whether a channel rule applies to nobody, which is how one that every space has is removed. */
    public static boolean isVoid(Definition rule) {
        return rule.attributes()
                .getOrDefault(subjectOf(rule.get(TYPE)).name(), "")
                .isEmpty();
    }

    static List<Attribute<?>> of(ObjectKind kind) {
        return switch (kind) {
            case SPACE -> List.of(CHLAUTH, CONNAUTH);
            case USER -> List.of(PASSWORD, GROUPS);
            case AUTHENTICATION -> List.of(ADOPTCTX, CHCKCLNT, CHCKLOCL, FAILDLAY);
            case CHANNEL -> List.of(MCAUSER, MAXINST, MAXINSTC);
            case SUBSCRIPTION -> List.of(SUBUSER);
            case AUTHORITY -> List.of(PROFILE, ENTITY, ENTTYPE, OBJTYPE, AUTHLIST);
            case CHANNEL_RULE ->
                List.of(
                        CHANNEL_PROFILE,
                        TYPE,
                        WARN,
                        ADDRESS,
                        USERSRC,
                        MCAUSER,
                        RULE_CHCKCLNT,
                        USERLIST,
                        ADDRLIST,
                        CLNTUSER,
                        QMNAME,
                        SUBJECT,
                        ISSUER);
            default -> List.of();
        };
    }

    private static Attribute<Long> sessions(String name) {
        return Attribute.of(name, number(0, 999_999_999), "999999999");
    }

    private static Syntax<String> oneOf(String words) {
        return word(words.split(" ", -1));
    }
}
