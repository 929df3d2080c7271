"""Times and sizes that both stores keep to."""

PATIENCE_SECONDS = 2.0
"""How long a store may stay silent before it counts as away."""

NOTICE_SECONDS = 5
"""How long a node's notice stands after it was last posted."""

STAGING_SECONDS = 600
"""How long a half-installed table may lie untouched before it counts as abandoned."""

BATCH_SIZE = 256
"""The most requests in one round trip or transaction."""

CHUNK_ENTRIES = 500
CHUNK_BYTES = 512 * 1024
"""A table is installed in chunks of about this size, and others' appends pass between them."""
