package io.qspace.internal.mqsc;

import io.qspace.internal.model.Syntax.Shape;
import java.util.List;

/**
 * One message in answer to a command.
 *
 * @param code the one that runmqsc gives, which scripts look for
 * @param fields of a displayed object, its name first
 */
public record Answer(String code, String text, List<Field> fields) {
    /** An attribute as it is displayed. A flag's value is YES or NO, and a list has commas between its items. */
    public record Field(String name, String value, Shape shape) {
        public List<String> items() {
            return Catalog.items(value);
        }
    }

    static Answer of(int code, String text) {
        return new Answer("AMQ" + code + "I", text, List.of());
    }

    static Answer error(int code, String text) {
        return new Answer("AMQ" + code + "E", text, List.of());
    }
}
