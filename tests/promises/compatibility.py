"""Finds what a new schema breaks of an old one."""

LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")


class Comparison:
    """`reading` is for what Errante reads: all that was valid must stay so.

    Otherwise it is for what Errante writes: all that was there must stay, with the same type.
    """

    def __init__(self, old, new, *, reading):
        self.definitions = {"old": old.get("$defs", {}), "new": new.get("$defs", {})}
        self.reading = reading
        self.breaks = []
        self._compared = set()
        self._compare(old, new, "$")

    def _choices(self, schema, side):
        """The alternatives of a schema, each under a key that survives renaming a class."""
        if "$ref" in schema:
            return self._choices(self.definitions[side][schema["$ref"].split("/")[-1]], side)
        if "anyOf" in schema:
            nested = (self._choices(each, side) for each in schema["anyOf"])
            return {key: choice for choices in nested for key, choice in choices.items()}
        properties = schema.get("properties", {})
        tag = properties.get("type", {}).get("enum")
        untagged = schema.get("title", "") if properties else ""
        return {f"{tag[0]} message" if tag else f"{schema.get('type')} {untagged}".strip(): schema}

    def _compare(self, old, new, place):
        before, after = self._choices(old, "old"), self._choices(new, "new")
        for key, choice in before.items():
            if key not in after:
                self.breaks.append(f"{place}: {key} is gone")
            elif (id(choice), id(after[key])) not in self._compared:
                self._compared.add((id(choice), id(after[key])))
                self._compare_one(choice, after[key], choice.get("title", place))
        if not self.reading:
            added = [key for key in after.keys() - before.keys() if not key.endswith(" message")]
            self.breaks += [f"{place}: may now be {key}" for key in added]

    def _compare_one(self, old, new, place):
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                self._compare(field, new["properties"][name], f"{place}.{name}")
            else:
                self.breaks.append(f"{place}.{name} is gone")
        for inner in ("items", "additionalProperties"):
            if isinstance(old.get(inner), dict) and isinstance(new.get(inner), dict):
                self._compare(old[inner], new[inner], f"{place}[]")
        for value in old.get("enum", []):
            if value not in new.get("enum", [value]):
                self.breaks.append(f"{place}: {value!r} is gone")
        was, now = set(old.get("required", [])), set(new.get("required", []))
        if self.reading:
            self.breaks += [f"{place}.{name} is now required" for name in now - was]
            self._compare_bounds(old, new, place)
        else:
            self.breaks += [f"{place}.{name} may now be missing" for name in was - now]

    def _compare_bounds(self, old, new, place):
        narrowed = [
            *(key for key in LOWER_BOUNDS if key in new and new[key] > old.get(key, -(2**64))),
            *(key for key in UPPER_BOUNDS if key in new and new[key] < old.get(key, 2**64)),
            *(key for key in ("pattern", "default") if key in new and new[key] != old.get(key)),
            *(key for key in ("enum",) if key in new and key not in old),
        ]
        if "default" not in old and "default" in narrowed:
            narrowed.remove("default")
        self.breaks += [f"{place}: its {key} has changed" for key in narrowed]
