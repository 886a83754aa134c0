import pytest

from tests.fuzz import READERS, fuzz


@pytest.mark.parametrize("reader", READERS)
def test_every_input_ends_in_a_result_or_a_refusal(reader):
    assert set(fuzz(reader, 100)) <= ({0} if reader == "hand-ins" else {0, 1, 2})
