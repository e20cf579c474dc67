"""A patch that puts one part right is a cause only if the part that was right stays so."""

import pytest

from tests.check.test_patches import Surveyed, functions_blamed


@pytest.mark.parametrize(("error_in_part_2", "blamed"), [(0, ["inner"]), (5000, [])])
def test_a_patch_for_one_part_may_not_break_the_other(error_in_part_2, blamed):
    def errors(patched):
        return (0, error_in_part_2) if "inner" in patched else (5000, 0)

    assert functions_blamed(Surveyed(errors, {"inner": 9})) == blamed
