"""The workspace's patterns: the built-in ones, and its admins' changes to them."""

from django.conf import settings

from classifiers.recipe import Recipe
from relations.models import PatternChoice
from relations.patterns.syntax import builtin_patterns


def current_recipe() -> Recipe:
    builtin = {(pattern.relation, pattern.text) for pattern in builtin_patterns()}
    choices = {(each.relation, each.text): each.enabled for each in PatternChoice.objects.order_by("relation", "text")}
    return Recipe(
        parser=settings.PARSER,
        parser_model=settings.PARSER_MODEL,
        floor=settings.CANDIDATE_FLOOR,
        added=tuple(key for key, enabled in choices.items() if enabled and key not in builtin),
        switched_off=tuple(key for key, enabled in choices.items() if not enabled),
    )
