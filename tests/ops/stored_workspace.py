"""Remakes the stored workspace, through the real commands: `make fixture`."""

import csv
import json
import tempfile
from pathlib import Path

from tests.ops.pages import made_up_pages, write_pages
from tests.processes import Workspace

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


def main():
    with tempfile.TemporaryDirectory() as folder:
        workspace, votes = Workspace(Path(folder, "workspace")), Path(folder, "votes.csv")
        pages = list(made_up_pages(6))
        workspace.output("build", write_pages(Path(folder, "pages.jsonl"), pages))
        workspace.output("adduser", "ada", "--admin", "--password-stdin", stdin=PASSWORD)
        claims = [(page["title"], "isa", page["text"].split(" is a ")[1].split(" developed")[0]) for page in pages]
        verdicts = [("accept", "accept"), ("accept", "reject"), ("reject", "reject"), ("accept", "accept")]
        with votes.open("w") as file:
            table = csv.writer(file)
            table.writerow(["subject", "relation", "object", "annotator", "verdict"])
            for claim, pair in zip(claims, verdicts, strict=False):
                table.writerows([*claim, *vote] for vote in zip(("ann", "bob"), pair, strict=True))
        workspace.output("import-votes", votes)
        workspace.output("threshold", "usedFor", "--set", "0.6")
        workspace.output("release", "first")
        FOLDER.mkdir(exist_ok=True)
        workspace.output("backup", BACKUP)
        EXPECTED.write_text(json.dumps(facts_of(workspace), indent=1) + "\n")


if __name__ == "__main__":
    main()
