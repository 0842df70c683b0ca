import numpy as np
import pandas
import pytest

import wrg

TEXTS = ["Ana locked the door and went home.", None]
SIMPLE = [["Ana locked the door.", "Ana went home."], []]


@pytest.fixture(scope="module")
def split():
    return wrg.BatchSplitter()


def test_arrays_and_frames(split):
    for batch in (
        {"id": np.arange(2), "Text": np.array(TEXTS)},
        pandas.DataFrame({"id": [0, 1], "Text": TEXTS}),
    ):
        result = split(batch)
        assert type(result) is type(batch) and list(result) == ["id", "Text", "simple", "clauses"]
        assert list(result["simple"]) == SIMPLE


def test_every_arrow_batch_has_the_same_schema(split):
    arrow = pytest.importorskip("pyarrow")
    table = arrow.table({"text": TEXTS})
    assert split(table)["simple"].to_pylist() == SIMPLE
    assert split(table.slice(1)).schema == split(table).schema


def test_a_missing_column_is_named(split):
    with pytest.raises(wrg.WrgError, match="found 'body'"):
        split({"body": TEXTS})
