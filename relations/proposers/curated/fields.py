"""The facts in an infobox's fields, and in the short description."""

import re
from collections.abc import Iterator, Sequence

from relations.language.glossary import Glossary
from relations.language.spelling import COMPANY_FORM, is_capitalised, is_proper
from relations.proposers.curated.wording import (
    FAMILIES,
    LONGEST,
    as_common,
    kind_noun,
    mention,
    noun_phrase,
    topic_mention,
)
from relations.values.curated import DESCRIPTION, RULES, FieldRule, field_rules
from relations.values.documents import Field
from relations.values.findings import Finding, Mention
from relations.values.vocabulary import INFOBOX

DESCRIBING = FieldRule([], [], "isa", "kind", RULES["short_description"]["score"])
ADDED_SCORE = 0.85  # that of the weakest built-in rule, since nothing has measured a field that a team names
SEPARATOR = re.compile(r" ?[(<][^()<>]*[)>]|[,;:](?: |$)|,? (?:and|or) | [/·•] |,? et al\.?|(?<=[a-z]{5})\.$")
FORMER = re.compile(r" ?\((?:former|until|planned|discontinued)", re.IGNORECASE)
NOBODY = re.compile(
    r"(?i)^an? |\b(?:various|others?|community|contributors|volunteers|many|see|list|unknown|n/a|etc|dept|department)\b"
)
NOT_ACTIVITIES = ("application", "corporation", "distribution", "environment", "extension", "organization")
ACTIVITY = re.compile(r".*(?:ing|ion|ment|sis|val)$")


def field_findings(glossary: Glossary, added: Sequence[tuple[str, str]]) -> Iterator[Finding]:
    for field in glossary.document.fields:
        label = f"{field.name.capitalize()}: "
        rules = [DESCRIBING] if field.name == DESCRIPTION else field_rules(field.box, field.name)
        rules = rules + [
            FieldRule([], [], it, "phrase", ADDED_SCORE, lane=it) for it, name in added if name == field.name
        ]
        if not rules:
            continue
        for start, end, link in [(0, len(field.text), "")] if field.name == DESCRIPTION else _members(field):
            for rule in (rule for rule in rules if rule.values == "name" or not FORMER.match(field.text, end)):
                if other := _term(rule, field.text[start:end], len(label) + start, link):
                    subject, object = (topic_mention(glossary), other)[:: 1 if rule.topic_is == "subject" else -1]
                    claim, heading = (subject, rule.relation, object), "Infobox" if field.box else ""
                    yield Finding(
                        *claim, label + field.text, (INFOBOX,), "", rule.lane, rule.score, "", {}, "", heading
                    )


def _members(field: Field) -> Iterator[tuple[int, int, str]]:
    """Those of a list. It is never cut inside a link, or before "Inc."."""
    text, start = field.text, 0
    if field.links[1:] and not text[field.links[0].end : field.links[1].start].strip():  # they only stand side by side
        yield from field.links
        return
    for gap in *SEPARATOR.finditer(text), None:
        end = gap.start() if gap else len(text)
        is_linked = any(link.start < end < link.end for link in field.links)
        if gap and (is_linked or COMPANY_FORM.match(SEPARATOR.split(text[gap.end() :])[0].join((", ", "")))):
            continue
        if end > start:
            yield start, end, next((link.target for link in field.links if (link.start, link.end) == (start, end)), "")
        start = gap.end() if gap else end


def _term(rule: FieldRule, value: str, start: int, link: str) -> Mention | None:
    words = noun_phrase(value) if rule.values == "kind" else value.split()
    if not 0 < len(words) <= LONGEST or NOBODY.search(value) or not any(map(str.isalpha, value)):
        return None
    place = start, start + len(" ".join(words))
    is_name = is_proper(value) or bool(link and is_capitalised(value))
    is_activity = bool(ACTIVITY.fullmatch(words[-1].lower()))
    is_bare = len(words) == 1 and value.lower() not in FAMILIES["software"]  # "Search", "Index"
    match rule.values:
        case "name" if is_name:
            return mention(value, *place, is_name=True, link=link)
        case "kind" if (kind_noun(words) and not is_activity and not is_bare) or words[-1].lower() in NOT_ACTIVITIES:
            return mention(as_common(words), *place)
        case "activity" if is_activity and words[-1].lower() not in NOT_ACTIVITIES:
            return mention(as_common(words), *place)
        case "word" if len(words) == 1 and value.lower() != "multi-paradigm":
            return mention(rule.wording.format(value.lower()), *place)
        case "phrase" if is_activity and rule.relation == "produces":
            return None
        case "phrase":
            return mention(
                value, *place, is_name=is_proper(value) and not (len(words) == 1 and kind_noun(words)), link=link
            )
    return None
