"""What a later profile takes back."""

from tests.support.events import event, graph_of_events, links_of

ANN = [
    event("profile", "1", handle="ann", name="Ann", bio="Birds", location="Oslo", time=1),
    event("post", "1", text="a wren", time=2),
    event("post", "2", text="a robin", time=2),
    event("retweet", "1", "2", time=2),
]


def described(graph):
    profile = graph.profiles.drop("row", "only_named").row(0, named=True)
    return {name: value for name, value in profile.items() if value is not None}


def test_an_empty_field_clears_the_known_value():
    graph = graph_of_events([*ANN, event("profile", "1", handle="", bio="", time=3)])
    assert described(graph) == {"name": "Ann", "location": "Oslo"}
    assert graph.accounts["handle"].to_list() == [None, None]


def test_a_private_account_shows_its_handle_and_links_until_it_is_public():
    events = [*ANN, event("profile", "1", visibility="private", time=3)]
    graph = graph_of_events(events)
    assert described(graph) == {"handle": "ann"}
    assert graph.accounts["name"].to_list() == [None, None]
    assert graph.texts["text"].to_list() == ["a robin"]
    assert links_of(graph) == {("retweet", "1", "2"): 1}
    graph = graph_of_events([*events, event("profile", "1", visibility="public", time=4)])
    assert described(graph) == described(graph_of_events(ANN))
    assert graph.texts.height == 2
