/** TLS for clients and channels: key repositories, the checks of a certificate, and the handshake. */
@NullMarked
package io.qspace.internal.tls;

import org.jspecify.annotations.NullMarked;
