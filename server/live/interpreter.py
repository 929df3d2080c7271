"""Settings of Python itself, for a process that does nothing but serve."""

import gc
import sys

SWITCH_SECONDS = 0.0002
NEW_OBJECTS_A_COLLECTION = 5000


def keep_pauses_short() -> None:
    # The modules live for good, and walking them would be most of a full collection.
    gc.freeze()
    # More than the commands in flight hold at once, so that steady play sets off no collection.
    gc.set_threshold(NEW_OBJECTS_A_COLLECTION, 5, 5)
    # After each system call the event loop has to win the GIL back from any working thread.
    sys.setswitchinterval(SWITCH_SECONDS)
