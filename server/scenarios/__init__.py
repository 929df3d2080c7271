"""Reading scenarios and maps, and the bundled ones."""
