"""The page where admins list, preview, add and switch patterns."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from classifiers.scoring.patterns import list_patterns
from classifiers.scoring.preview import preview
from ontology_builder.services.patterns import delete_pattern, switch_pattern
from ontology_builder.web.access import SignedInRequest
from relations.lib.errors import UserError
from relations.proposers.patterns.syntax import Pattern, parse_pattern
from relations.vocabulary import relation_named, wordings

MOST_SHOWN = 50


@require_http_methods(["GET", "POST"])
def patterns(request: SignedInRequest) -> HttpResponse:
    asked = request.POST or request.GET
    relation, text = asked.get("relation", ""), asked.get("pattern", "")
    context: dict[str, object] = {"relations": wordings(), "relation": relation, "text": text}
    try:
        relation = context["relation"] = relation_named(relation) if text or request.POST else relation
        if request.method == "POST" and "delete" in asked:
            messages.success(request, f"{delete_pattern(request.user, relation, text).summary}.")
            return redirect("patterns")
        if request.method == "POST":
            return _choose(request, parse_pattern(relation, text), enabled="off" not in asked)
        if text:
            pages, matches = preview(parse_pattern(relation, text))
            context["preview"] = {"pages": pages, "count": len(matches), "matches": matches[:MOST_SHOWN]}
    except UserError as error:
        context["error"] = str(error)
    listed = list_patterns()
    context["tables"] = [(each, [pattern for pattern in listed if pattern.relation == each]) for each in wordings()]
    return render(request, "patterns/patterns.html", context, status=400 if "error" in context else 200)


def _choose(request: SignedInRequest, pattern: Pattern, enabled: bool) -> HttpResponse:
    if change := switch_pattern(request.user, pattern, enabled):
        messages.success(request, f"{change.summary}. A job is reading the pages again.")
    else:
        state = "on" if enabled else "off"
        messages.info(request, f"Nothing changed: the {pattern.relation} pattern “{pattern.text}” is already {state}.")
    return redirect("patterns")
