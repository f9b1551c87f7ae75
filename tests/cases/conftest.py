import pytest

import bataille
from bataille import BadLine


@pytest.fixture
def results(tmp_path):
    """Each result of a file, or its bad line."""

    def results(content, suffix=".txt", **options):
        path = tmp_path / f"deals{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        items = bataille.check_file(path, max_turns=1, **options)
        return [item if isinstance(item, BadLine) else item[1] for item in items]

    return results


@pytest.fixture
def read(results):
    """Each deal of a file, or its line's error."""
    return lambda *args, **options: [
        getattr(item, "deal", None) or str(item) for item in results(*args, **options)
    ]
