"""Assignments on their way out: as YAML, as a hash and as a JSON Schema."""

import hashlib
from collections.abc import Mapping
from datetime import datetime
from pathlib import PurePath
from typing import Any

import msgspec
import yaml

from grader.model.assignment import Assignment
from grader.rubric.build import FILLED_IN, fields
from grader.rubric.loader import VERSION, Document


def fingerprint(assignment: Assignment) -> str:
    """SHA-256 of the entry without its paths and seed: equal on every machine, safe to show."""
    entry = msgspec.structs.replace(assignment, seed="", solution=None)
    return hashlib.sha256(msgspec.json.encode(entry, enc_hook=lambda path: None)).hexdigest()


def dump(assignments: Mapping[str, Assignment], seed: str = "") -> bytes:
    """A rubric that `load` reads back. Defaults are left out, and paths are written as given."""
    document = _plain(Document(version=str(VERSION), seed=seed, assignments=dict(assignments)))
    document["version"] = VERSION
    return yaml.safe_dump(document, sort_keys=False, default_flow_style=None, width=100).encode()


def schema() -> dict[str, Any]:
    """For editors. With `extends`, any entry may be left out or null, so none is required."""
    result = msgspec.json.schema(Document, schema_hook=lambda path: {"type": "string"})
    for name in FILLED_IN:
        del result["$defs"]["Assignment"]["properties"][name]
    for definition in result["$defs"].values():
        definition["required"] = []
        definition["type"] = ["object", "null"]
        for field in definition["properties"].values():
            if "type" in field:
                field["type"] = [field["type"], "null"]
    document = result["$defs"]["Document"]
    document["required"] = ["version"]
    document["properties"] |= {
        "version": {"const": VERSION},
        "seed": {"type": ["string", "number", "null"]},
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **result}


def _plain(value: Any) -> Any:
    match value:
        case msgspec.Struct():
            return {
                name: _plain(item)
                for name, field in fields(type(value)).items()
                if (item := getattr(value, name)) != _default(field)
            }
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list():
            return list(value)  # A shared list would be written as an alias.
        case PurePath():
            return value.as_posix()
        case datetime():
            return value.isoformat()
        case float() if value.is_integer():
            return int(value)
    return value


def _default(field: msgspec.structs.FieldInfo) -> Any:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
