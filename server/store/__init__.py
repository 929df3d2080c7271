"""The log's port, with Redis Streams and SQLite behind it. It knows bytes, not games."""
