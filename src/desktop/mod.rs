//! The operating system: pointer, capture, the game's window and its log files.
