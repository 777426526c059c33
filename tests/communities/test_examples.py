import doctest

import pytest

from flockwatch.analyses.communities import detect
from flockwatch.analyses.ranking import pagerank


@pytest.mark.parametrize("module", [detect, pagerank])
def test_the_example_of_an_entry_point_holds(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed
