"""All that the log holds, as frozen structs: scenario, commands, events and the record."""
