package io.qspace.internal.server;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

@CommandLine.Command(
        name = "completion",
        description = "Prints a script that lets bash and zsh complete commands and options.",
        footer = "%nExample: source <(qspace completion)")
final class CompletionCommand implements Runnable {
    @CommandLine.Spec
    private CommandSpec command = CommandSpec.create();

    @Override
    public void run() {
        CommandSpec program = command.root();
        command.commandLine().getOut().println(AutoComplete.bash(program.name(), program.commandLine()));
    }
}
