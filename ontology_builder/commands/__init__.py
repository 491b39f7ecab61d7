"""One module for each command, with `add_arguments(parser)` and `run(arguments)`.

The summaries stand here so that `--help` imports none of them.
"""

COMMANDS = {
    "demo": "Build the bundled sample, print a login and serve the web UI",
    "build": "Add pages, then extract, score and gate their triples",
    "refresh": "Fetch again the wiki pages that have changed",
    "reread": "After an upgrade, read the stored pages with the new model",
    "serve": "Serve the web UI and run its jobs",
    "adduser": "Add an annotator or an admin",
    "token": "Make, list or revoke a person's tokens for the API",
    "export": "Write the ontology, in the format that the file's extension names",
    "release": "Freeze the ontology under a name, or list the releases",
    "ask": "Answer a question from a class, a relation and a term, or save it",
    "query": "Run a SPARQL query over the ontology or a release",
    "core": "Show, extend, replace or switch off the core ontology",
    "scope": "Show or choose the classes that the tree, the queue and exports keep to",
    "relation": "List, add, edit or switch off relations",
    "import-ontology": "Start from an existing OWL or SKOS file",
    "import-candidates": "Add another extractor's output as one more proposer",
    "import-votes": "Add verdicts made elsewhere",
    "threshold": "Show, set or tune thresholds",
    "train": "Retrain the model on the team's votes",
    "evaluate": "Measure the model against the team's verdicts",
    "status": "Count triples by status",
    "agreement": "Show how far annotators agree",
    "backup": "Save the whole workspace to a file",
    "restore": "Load a backup into an empty workspace",
    "worker": "Run a Celery worker",
}
