"""The fold taggers' scores on the gold pages that each left out.

They are stored, without any text, so that the MaxEnt can be rebuilt and measured without training a tagger.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

STORE = Path(__file__).parent / "held_out.npz"


def save_scores(pages: Sequence[bytes], path: Path = STORE) -> None:
    np.savez(path, ends=np.cumsum(list(map(len, pages))), packed=np.frombuffer(b"".join(pages), np.uint8))


def load_scores(path: Path = STORE) -> list[bytes]:
    stored = np.load(path)
    return [page.tobytes() for page in np.split(stored["packed"], stored["ends"][:-1])]
