"""The campaign file: an eventsourcing application on SQLite."""
