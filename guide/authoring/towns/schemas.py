"""JSON Schemas of a place's files, for editors. Running this module writes them afresh."""

import json
from pathlib import Path

from pydantic import BaseModel

from knowledge.rules import RuleFile
from knowledge.schema import Checklists, Outline, Place

FOLDER = Path(__file__).with_name("json_schemas")
_MODELS: dict[str, type[BaseModel]] = {
    "place": Place,
    "outline": Outline,
    "rules": RuleFile,
    "checklists": Checklists,
}


def generated() -> dict[str, str]:
    """Each schema, by its file's name."""
    return {
        f"{name}.json": json.dumps(model.model_json_schema(), indent=1) + "\n"
        for name, model in _MODELS.items()
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file, schema in generated().items():
        (FOLDER / file).write_text(schema, encoding="utf-8", newline="\n")
