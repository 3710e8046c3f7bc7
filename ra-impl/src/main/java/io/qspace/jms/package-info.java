/** Jakarta Messaging for Java SE programs. */
@NullMarked
package io.qspace.jms;

import org.jspecify.annotations.NullMarked;
