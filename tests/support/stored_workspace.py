"""The workspaces that earlier releases stored. They are never remade: they are what migrations are tested on."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent / "stored"
BACKUP, EXPECTED = FOLDER / "workspace.zip", FOLDER / "expected.json"
PASSWORD = "stored workspace password"


def facts_of(workspace):
    """What any later version must still say about this workspace."""
    export = workspace.home.with_suffix(".jsonl")
    workspace.output("export", export, "--all")
    rows = map(json.loads, export.read_text().splitlines())
    triples = sorted(
        {" | ".join(row[key] for key in ("subject_term", "relation", "object_term", "status")) for row in rows}
    )
    pairs = json.loads(workspace.output("agreement", "--json"))["pairs"]
    return {"triples": triples, "pairs": [[pair[key] for key in ("a", "b", "n", "agreement")] for pair in pairs]}
