"""MediaWiki's rules for titles, categories and addresses."""

import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import quote, unquote

ARTICLE, CATEGORY = 0, 14  # namespace numbers
CATEGORY_PREFIX = re.compile(r"[\s:]*category\s*:", re.IGNORECASE)


def normal_title(title: str) -> str:
    title = " ".join(title.replace("_", " ").replace("\u200e", "").split())
    return title[:1].upper() + title[1:]


def category_name(title: str) -> str:
    """The same name for `Category:Computer_networking` and `computer networking`."""
    prefix = CATEGORY_PREFIX.match(title)
    return normal_title(title[prefix.end() :] if prefix else title)


def page_address(prefix: str, title: str) -> str:
    return prefix + quote("_".join(title.split()), safe=";@$!*(),/~:") if prefix else ""


def prefix_of(address: str, title: str) -> str:
    """The reverse of `page_address`. Empty if the address does not end in the title."""
    plain, ending = unquote(address), "_".join(title.split())
    return plain.removesuffix(ending) if ending and plain.endswith(ending) else ""


def category_tree(roots: Iterable[str], depth: int, subcategories: Callable[[str], Iterable[str]]) -> Iterator[str]:
    """Nearest first, since categories drift off topic; each once, since they form cycles."""
    levels = dict.fromkeys(roots, 0)
    queue = list(levels)
    for name in queue:
        yield name
        for child in subcategories(name) if levels[name] < depth else ():
            if child not in levels:
                levels[child] = levels[name] + 1
                queue.append(child)
