package org.jboss.as.ejb3.component;

/** Stands in for WildFly's class, which the adapter knows only by name. */
public final class EJBComponentUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
