package io.qspace.example.bank;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Switches on {@link Counter}'s routes. */
@ApplicationPath("/")
public class BankApplication extends Application {}
