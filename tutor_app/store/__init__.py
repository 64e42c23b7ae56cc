"""SQLite files of events: one per piece of student work, and one per class."""
