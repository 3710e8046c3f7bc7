package io.qspace.example.bank;

/** An order to move money. The customer chooses its id. */
public record Transfer(String id, String from, String to, long cents) {
    public Transfer {
        if (id.isBlank() || from.equals(to) || cents <= 0) {
            throw new IllegalArgumentException("A transfer needs an id, two different accounts and a positive amount");
        }
    }
}
