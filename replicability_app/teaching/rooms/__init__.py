"""A live class: its phones, rounds and votes. All of it is in SQLite, and none in memory."""
