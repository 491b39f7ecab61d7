"""The same thing in Wikidata and DBpedia."""

from urllib.parse import quote, unquote

from relations.sources.recognising import WIKIPEDIA_SITE

UNSAFE = '"#%<>?[\\]^`{|}'  # all that DBpedia escapes


def outside_links(url: str, wikidata: str) -> dict[str, str]:
    """IRIs by the name of their source, from the address of a term's page and its Wikidata item."""
    links = {"Wikidata": f"http://www.wikidata.org/entity/{wikidata}"} if wikidata else {}
    address = url.partition("://")[2]
    if address.startswith(WIKIPEDIA_SITE) and (title := unquote(address.removeprefix(WIKIPEDIA_SITE))):
        name = "".join(quote(it) if it in UNSAFE or not it.isprintable() else it for it in title.replace(" ", "_"))
        links["DBpedia"] = f"http://dbpedia.org/resource/{name}"
    return links
