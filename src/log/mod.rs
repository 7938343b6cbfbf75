//! Bytes to lines to typed packets.
