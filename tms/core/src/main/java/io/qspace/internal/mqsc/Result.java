package io.qspace.internal.mqsc;

import java.util.List;
import java.util.Optional;

/**
 * What came of one command.
 *
 * @param number counted from 1
 * @param echo its lines, without secrets
 * @param segment its text up to a syntax error
 * @param problem the line, column and cause, unless it is done
 */
public record Result(
        int number,
        List<String> echo,
        Status status,
        List<Answer> answers,
        List<String> warnings,
        Optional<String> segment,
        Optional<String> problem) {
    public enum Status {
        /** It was run or, if the script is only verified, could be. */
        DONE,
        SYNTAX_ERROR,
        /** The space refused it. */
        FAILED,
        /** The space could not be reached, or stopped. Nothing after this command is run. */
        LOST
    }

    static Result done(int number, List<String> echo, List<Answer> answers, List<String> warnings) {
        return new Result(number, echo, Status.DONE, answers, warnings, Optional.empty(), Optional.empty());
    }

    static Result failed(int number, List<String> echo, Status status, Answer answer, String problem) {
        return new Result(number, echo, status, List.of(answer), List.of(), Optional.empty(), Optional.of(problem));
    }
}
