"""The timeline, undo and corrections. Pure: the log is reached through a protocol."""
