import pytest

from antecede.formats import read_documents


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """The documents of a file with this content."""
    path = tmp_path_factory.mktemp("formats") / "sample"

    def call(content, format):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_documents(path, format))

    return call
