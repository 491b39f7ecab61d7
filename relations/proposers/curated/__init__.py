"""Facts from what a wiki's editors have curated: infoboxes, short descriptions and categories."""

from collections.abc import Sequence

from relations.language.glossary import Glossary
from relations.language.spelling import fold
from relations.proposers.curated.categories import category_findings
from relations.proposers.curated.fields import field_findings
from relations.values.curated import RULES, fits_any
from relations.values.findings import Finding


def curated_findings(glossary: Glossary, added: Sequence[tuple[str, str]] = ()) -> list[Finding]:
    """`added` pairs relations with the names of their fields."""
    document = glossary.document
    if not document.text or not document.topic_title:
        return []
    if fits_any(document.title.lower(), RULES["categories"]["ignored_titles"]):
        return []
    found = (*field_findings(glossary, added), *category_findings(glossary))
    return [each for each in found if fold(each.subject.text).lower() != fold(each.object.text).lower()]
