"""Finding what in a new OpenAPI document would break a client of an old one."""

FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def breaking_changes(old, new):
    comparer = _Comparer(old, new)
    return [
        f"{method.upper()} {path}: {change}"
        for path, operations in old["paths"].items()
        for method, operation in operations.items()
        for change in comparer.operation(operation, new["paths"].get(path, {}).get(method))
    ]


class _Comparer:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def operation(self, old, new):
        if new is None or new["operationId"] != old["operationId"]:
            yield "is gone or renamed"
            return
        if new.get("security") and not old.get("security"):
            yield "now needs a token"
        yield from self.schema(_request(old), _request(new), "request", sent=True)
        for status, reply in old["responses"].items():
            if status not in new["responses"]:
                yield f"no longer answers {status}"
                continue
            for media_type, content in reply.get("content", {}).items():
                now = new["responses"][status].get("content", {}).get(media_type, {"schema": {"type": "gone"}})
                yield from self.schema(content["schema"], now["schema"], f"reply {status}", sent=False)

    def schema(self, old, new, where, *, sent):
        """Compare two versions of a schema.

        What a client sends may get wider. What it reads may gain fields, enum values and kinds of object.
        """
        olds, news = _variants(self.old, old), _variants(self.new, new)
        gained = {
            key for key in news.keys() - olds.keys() if key[0] != "object" or not any(k[0] == "object" for k in olds)
        }
        if (olds.keys() - news.keys() - ({("null", None)} if not sent else set())) or (gained and not sent):
            yield f"{where} has another type"
        for key in olds.keys() & news.keys():
            yield from self._same_type(olds[key], news[key], where, sent)

    def _same_type(self, old, new, where, sent):
        if "enum" in new and not set(old.get("enum", [None])) <= set(new["enum"]):
            yield f"{where} has lost enum values"
        if sent and (
            any(new[name] > old.get(name, float("-inf")) for name in FLOORS if name in new)
            or any(new[name] < old.get(name, float("inf")) for name in CEILINGS if name in new)
        ):
            yield f"{where} has tighter limits"
        was, now = set(old.get("required", [])), set(new.get("required", []))
        for name in now - was if sent else was - now:
            yield f"{where}.{name} is {'now' if sent else 'no longer'} required"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schema(field, new["properties"][name], f"{where}.{name}", sent=sent)
            else:
                yield f"{where}.{name} is gone"
        if "items" in old:
            yield from self.schema(old["items"], new["items"], f"{where}[]", sent=sent)


def _request(operation):
    """Return an operation's parameters and body as one object schema."""
    parts = {f"{each['in']} {each['name']}": each for each in operation["parameters"]}
    if body := operation.get("requestBody"):
        parts["body"] = {**body, **body["content"]["application/json"]}
    return {
        "type": "object",
        "properties": {name: part["schema"] for name, part in parts.items()},
        "required": [name for name, part in parts.items() if part.get("required")],
    }


def _variants(document, schema):
    """Return the plain schemas that a value may match, by their type and, for events, their kind."""
    if "$ref" in schema:
        return _variants(document, document["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    if options := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return {key: found for option in options for key, found in _variants(document, option).items()}
    return {(schema.get("type"), schema.get("properties", {}).get("kind", {}).get("const")): schema}
