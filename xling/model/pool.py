"""Lexicons that several bundled models carry are stored once, in a pool, under their checksums.

After rebuilding a bundled model, run `python -m xling.model.pool`. A saved model never depends on the pool.
"""

import json
from collections import Counter
from pathlib import Path

from xling.files import BUNDLED, checksum
from xling.model.finding import MANIFEST, MODELS

POOL = BUNDLED / "data" / "lexicons"


def pooled(sha256: str, pool: Path = POOL) -> Path:
    """Where the pool keeps the file that has this checksum."""
    return pool / f"{sha256[:16]}.npz"


def pool_lexicons(models: Path = MODELS, pool: Path = POOL) -> None:
    """Move the lexicons that several of `models` share into `pool`, and drop from it those that none uses."""
    places = {
        manifest.with_name(name): pooled(sha256, pool)
        for manifest in models.glob(f"*/{MANIFEST}")
        for name, sha256 in json.loads(manifest.read_bytes())["checksums"].items()
        if name.startswith("lexicon-")
    }
    users = Counter(places.values())
    pool.mkdir(exist_ok=True)
    for path, place in places.items():
        if path.exists() and (users[place] > 1 or place.exists()):
            if pooled(checksum(path), pool) != place:
                raise ValueError(f"{path} is not the file that its manifest lists")
            path.replace(place)
    for unused in set(pool.glob("*.npz")) - users.keys():
        unused.unlink()


if __name__ == "__main__":
    pool_lexicons()
