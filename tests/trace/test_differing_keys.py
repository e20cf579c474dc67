"""Two runs differ if a dict has a key in only one of them."""

import pytest

from tests.trace.test_differences import compared, differs

EDGES = """
def edges_of(rows):
    return dict(zip(["top", "bottom", "left"], rows))

edges = edges_of(["##", "..", "#."])
"""


@pytest.mark.parametrize("keys", ['"top", "bottom"', '"top", "bottom", "right"'])
@pytest.mark.parametrize("is_undone", [False, True])
def test_a_key_that_is_lost_gained_or_renamed_is_a_difference(
    keys, is_undone, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    edit = '"top", "bottom", "left"', keys
    old, new = edit[::-1] if is_undone else edit
    comparison = compared(EDGES.replace(edit[0], old), old, new)
    assert [step.fields["function"] for step in differs(comparison)[:1]] == ["edges_of"]
