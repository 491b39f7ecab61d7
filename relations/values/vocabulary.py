"""The four built-in relations, and the lanes in which triples are gated."""

RELATIONS = ("isa", "usedFor", "produces", "provides")
READS_AS = {"isa": "is a", "usedFor": "is used for", "produces": "produces", "provides": "provides"}
LONGEST_RELATION = 40

# A lane is a group of triples with one threshold and one audit: a built-in relation in leads, an added relation
# wherever it is read, or one of these.
BODY, MANUALS = "body", "documents"
INFOBOX, CATEGORY = CURATED_LANES = "infobox", "category"
READ_LANES = (*RELATIONS, BODY, MANUALS)  # scored by the MaxEnts
BACKBONE = "backbone"
OUTSIDE_PREFIX = "system:"
BUILT_IN_LANES = (*READ_LANES, *CURATED_LANES, BACKBONE)


def is_added(lane: str | None) -> bool:
    """Whether it is the lane of an added relation."""
    return lane is not None and lane not in BUILT_IN_LANES and not lane.startswith(OUTSIDE_PREFIX)


def takes_credence(lane: str | None) -> bool:
    return lane in READ_LANES or is_added(lane)
