//! Layout, gestures, pointer paths and reading a frame.
