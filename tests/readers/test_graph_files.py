"""GEXF, GraphML and graphs as JSON: times, labels and the attributes of nodes."""

import json

import networkx as nx
import pytest

import flockwatch
from tests.readers.json_samples import DYNAMIC_GEXF
from tests.readers.reading import micros
from tests.support.events import event

WRITERS = {
    "GEXF": nx.write_gexf,
    "GraphML": nx.write_graphml,
    "JSON": lambda graph, path: path.write_text(json.dumps(nx.node_link_data(graph))),
}


def attributes(reading):
    described = (event for event in reading.events if event.get("attributes"))
    return {event["source"]: json.loads(event["attributes"]) for event in described}


@pytest.mark.parametrize("format", WRITERS)
def test_a_nodes_values_become_its_profile_and_attributes(read, tmp_path, format):
    own = {"Party": "Green", "age": 41, "score": 0.5, "verified": False, "zip": "01067"}
    graph = nx.DiGraph()
    graph.add_edge("1", "2", type="retweet")
    graph.add_edge("2", "1", type="reply")
    graph.add_node("1", screen_name="ana", name="Ana Reis", **own)
    graph.add_node("3", location="Lisbon")
    WRITERS[format](graph, tmp_path / "graph")
    reading = read((tmp_path / "graph").read_bytes())
    assert reading.links == [("retweet", "1", "2"), ("reply", "2", "1")]
    assert attributes(reading) == {"1": own, "3": {"location": "Lisbon"}}
    assert reading.profile("1") == {"handle": "ana", "name": "Ana Reis"}
    assert reading.profile("3") == {"location": "Lisbon"}


def test_defaults_count_and_missing_values_and_the_drawing_do_not(read):
    drawing = "".join(f'<data key="{key}">1</data>' for key in ("r", "g", "b", "size", "x", "y"))
    reading = read(
        '<graphml><key id="k" for="node" attr.name="camp"><default>left</default></key>'
        '<key id="n" for="node" attr.name="n" attr.type="double"/><graph edgedefault="directed">'
        f'<node id="a"><data key="n">NaN</data>{drawing}</node>'
        '<node id="b"><data key="k">right</data><data key="n">732822797798539265</data></node>'
        '<edge source="a" target="b"/></graph></graphml>'
    )
    assert attributes(reading) == {
        "a": {"camp": "left"},
        "b": {"camp": "right", "n": "732822797798539265"},
    }


def test_a_dynamic_edge_is_an_event_for_each_time(read):
    assert read(DYNAMIC_GEXF).rows("type", "time", "weight")[:-1] == [
        (kind, micros(2024, 1, day), weight)
        for kind, day, weight in [
            *(("reply", 20, 20), ("reply", 21, 10)),
            *(("quote", 20, 3), ("quote", 22, 3)),
            *(("mention", 20, 1), ("mention", 23, 1)),
        ]
    ]


def test_a_slice_gives_its_time_to_its_edges(read):
    graph = '<graph mode="slice" timestamp="2024-01-20" timezone="Asia/Tokyo">'
    reading = read(f'<gexf>{graph}<edge source="a" target="b" type="directed"/></graph></gexf>')
    assert reading.column("time") == [micros(2024, 1, 20)]
    assert "not as Asia/Tokyo" in reading.notes


def yed(tag, ids, label):
    inside = f"<y:Shape><y:Fill/><y:{tag.title()}Label>{label}<y:Model/></y:{tag.title()}Label>"
    return f'<{tag} {ids}><data key="d">{inside}</y:Shape></data></{tag}>'


def test_yed_has_its_labels_in_the_drawing(read):
    ana, ben = yed("node", 'id="n0"', "ana"), yed("node", 'id="n1::n0"', "ben")
    edge = yed("edge", 'source="n0" target="n1::n0"', "follows")
    document = '<graphml><graph edgedefault="directed">{}</graph></graphml>'.format
    assert read(document(ana + ben + edge)).rows("type", "source", "target") == [
        ("follow", "ana", "ben")
    ]
    early = read(document(ana + edge + ben + edge))
    assert early.links == [("follow", "ana", "n1::n0")] * 2
    assert early.profile("n1::n0") == {"handle": "ben"}


def test_nodes_that_are_linked_by_their_places_keep_their_ids(read):
    nodes = [{"id": "7701", "group": 1}, {"id": 7702, "group": 2}]
    reading = read(json.dumps({"nodes": nodes, "links": [{"source": 1, "target": 0}]}))
    assert reading.links == [("retweet", "7702", "7701")]
    assert attributes(reading) == {"7701": {"group": 1}, "7702": {"group": 2}}


def test_d3_links_nodes_by_their_places(read):
    nodes = [{"name": "ana", "group": 1}, {"name": "ben", "group": 2}]
    reading = read(json.dumps({"nodes": nodes, "links": [{"source": 1, "target": 0}]}))
    assert reading.links == [("retweet", "1", "0")]
    assert [reading.profile(place)["handle"] for place in "01"] == ["ana", "ben"]
    assert attributes(reading) == {"0": {"group": 1}, "1": {"group": 2}}


@pytest.mark.parametrize("format", ["gexf", "graphml"])
def test_our_exports_keep_networks_ids_and_names(read, tmp_path, format):
    events = [
        *(event("follow", "n1", "b", network=network) for network in ("one", "two")),
        event("reply", "n1", "b", network="two", weight=2),
        event("profile", "n1", network="one", name="Ana"),
    ]
    flockwatch.analyze(events).export(path := tmp_path / f"graph.{format}")
    reading = read(path.read_bytes())
    rows = reading.rows("network", "type", "source", "target", "weight")
    assert sorted(row for row in rows if row[3]) == [
        ("one", "follow", "n1", "b", 1),
        ("two", "follow", "n1", "b", 1),
        ("two", "reply", "n1", "b", 2),
    ]
    assert ("one", "n1", '{"name":"Ana"}') in reading.rows("network", "source", "text")
    assert {"x", "label", "account", "network"}.isdisjoint(attributes(reading)["b"])
