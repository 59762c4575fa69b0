"""JSON Schemas of a place's files, with which an editor completes keys and marks mistakes."""

import json
from pathlib import Path

from pydantic import BaseModel

from knowledge.rules import RuleFile
from knowledge.schema import Checklists, Outline, Place

_MODELS: dict[str, type[BaseModel]] = {
    "place": Place,
    "outline": Outline,
    "rules": RuleFile,
    "checklists": Checklists,
}


def schema_files() -> dict[Path, str]:
    """Each one's path within a place's folder, and its content."""
    return {
        Path("schemas", f"{name}.json"): json.dumps(model.model_json_schema(), indent=1) + "\n"
        for name, model in _MODELS.items()
    }
