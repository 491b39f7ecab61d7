"""Agreement figures as text. An undefined one says so."""

from django import template

register = template.Library()


@register.filter
def share(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.1%}".replace(".0%", "%")


@register.filter
def coefficient(value: float | None) -> str:
    return "undefined" if value is None else f"{value:z.3f}"
