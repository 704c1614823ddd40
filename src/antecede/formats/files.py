import gzip, os
from collections.abc import Iterator


def read_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    with (gzip.open if str(path).endswith(".gz") else open)(
        path, "rt", encoding="utf-8-sig", newline="\n"
    ) as file:
        yield from file
