"""The four relations, and the lanes in which their triples are gated."""

RELATIONS = ("isa", "usedFor", "produces", "provides")
READS_AS = {"isa": "is a", "usedFor": "is used for", "produces": "produces", "provides": "provides"}

# A lane is a group of triples with one threshold and one audit: a relation, the backbone, or an outside system.
BACKBONE = "backbone"
OUTSIDE_PREFIX = "system:"
