package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.QSpaceException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.Objects;
import javax.transaction.xa.XAException;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;

/** The entry point: the list of commands, and how their failures are reported. */
@CommandLine.Command(
        name = "qspace",
        description = "Administers QSpace queue spaces.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Program.Version.class,
        footer = {"%nExamples: qspace create /var/lib/payments", "          qspace put --help"},
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:Done", "1:Failed, or found damage", "2:The command line is wrong"},
        subcommands = {
            CreateCommand.class,
            DefaultCommand.class,
            ServeCommand.class,
            MqscCommand.class,
            QmadminCommand.class,
            PutCommand.class,
            GetCommand.class,
            BrowseCommand.class,
            TriggerMonitorCommand.class,
            ExplanationCommand.class,
            FindCommand.class,
            ErrorsCommand.class,
            EditCommand.Replay.class,
            EditCommand.Move.class,
            EditCommand.Delete.class,
            EditCommand.Release.class,
            ExportCommand.class,
            ImportCommand.class,
            PauseCommand.class,
            DoctorCommand.class,
            UserCommand.class,
            TxCommand.class,
            MembersCommand.class,
            AuditCommand.class,
            VerifyCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            ResumeCommand.class,
            SalvageCommand.class,
            CompletionCommand.class
        })
public final class Program {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int NO_MESSAGE = 3;

    private final Surroundings surroundings;

    private Program(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    public static void main(String[] arguments) {
        System.getProperties().putIfAbsent("java.util.logging.SimpleFormatter.format", "%1$tFT%1$tT %4$s %5$s%6$s%n");
        if (Runtime.getRuntime().availableProcessors() <= 2) {
            // With a common pool of one, the JDK would start a thread for each entry that a replica appends.
            System.getProperties().putIfAbsent("java.util.concurrent.ForkJoinPool.common.parallelism", "2");
        }
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return commandLine(Surroundings.ofProcess());
    }

    static CommandLine commandLine(Surroundings surroundings) {
        // An argument is a name or a path, even if it starts with @.
        return new CommandLine(new Program(surroundings))
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(surroundings.output(), true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8))
                .setExecutionStrategy(Program::execute)
                .setParameterExceptionHandler(Program::reportMisuse)
                .setExecutionExceptionHandler(Program::report);
    }

    static Surroundings surroundingsOf(CommandSpec command) {
        return ((Program) command.root().userObject()).surroundings;
    }

    /** Java replaces the bytes of an argument that its locale cannot read, and they must not be stored like that. */
    private static int execute(CommandLine.ParseResult parsed) {
        if (parsed.originalArgs().stream().anyMatch(argument -> argument.contains("\uFFFD"))) {
            throw new CommandLine.ParameterException(
                    parsed.commandSpec().commandLine(),
                    "An argument is not text in this locale; set one that fits, such as LC_ALL=C.UTF-8");
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    /** Only points to the help, which would push the problem off the screen, unless nothing at all was asked. */
    private static int reportMisuse(CommandLine.ParameterException misuse, String[] arguments) {
        CommandLine command = misuse.getCommandLine();
        Console.complain(command, String.valueOf(misuse.getMessage()));
        if (arguments.length == 0) {
            command.usage(command.getErr());
        } else {
            CommandLine.UnmatchedArgumentException.printSuggestions(misuse, command.getErr());
            command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help");
        }
        return command.getCommandSpec().exitCodeOnInvalidInput();
    }

    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        if (!(failure instanceof QSpaceException
                || failure instanceof IOException
                || failure instanceof XAException
                || failure instanceof InvalidPathException)) {
            throw failure;
        }
        String message = failure instanceof IOException
                ? failure + "; check the path, its permissions and the disk"
                : String.valueOf(failure.getMessage());
        Console.complain(command, message);
        return FAILED;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "qspace "
                        + Objects.requireNonNullElse(
                                Program.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
