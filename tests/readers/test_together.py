"""Files from different tools, read into one graph."""

from flockwatch.model.events.kinds import Kind
from flockwatch.pipeline.inputs import Inputs
from flockwatch.readers import ReadOptions
from tests.readers import samples


def test_a_tweet_counts_once_whether_its_accounts_are_ids_or_handles(tmp_path):
    contents = [*samples.TWITTER.values(), samples.TAGS, samples.table(*samples.NODEXL_ROWS)]
    paths = [tmp_path / str(at) for at in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content.encode())
    graph = Inputs(paths, ReadOptions()).graph()
    ids = graph.accounts["account"].to_list()
    assert ids == ["1", "2", "3", "4"]
    links = [
        (kind.word, ids[source], ids[target], weight)
        for kind in Kind
        if kind in graph.links
        for (source, target), weight in graph.links[kind].todok().items()
    ]
    assert links == [(*link, 1) for link in samples.LINKS]
