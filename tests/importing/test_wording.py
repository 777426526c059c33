"""Each front end names the reading options in its own way."""

import pytest

import flockwatch
from flockwatch.pipeline.wording import KEYWORDS, reworded
from tests.support.commands import run

DOUBTFUL = "source,target,time\na,b,01/02/2024\n"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("with --source-column and --target-column.", "with source_column= and target_column=."),
        ("pass --day-first or --month-first, or", "pass day_first=True or day_first=False, or"),
        ("a follow (see --reverse)", "a follow (see reverse=True)"),
        ("--type 'like' is not one", "type='like' is not one"),
        ("pass --account you@example.social", "pass account=you@example.social"),
        ("pass --type profile; pass --account or", "pass type=profile; pass account= or"),
        ("--account is not used", "account= is not used"),
        ("no column '--type' in a--type, x/--type or --type.csv; --other", None),
    ],
)
def test_flags_become_keywords_and_the_users_text_stays(written, shown):
    assert reworded(written, KEYWORDS) == (shown or written)


async def test_a_refusal_and_a_note_in_each_front_end(api, tmp_path):
    (path := tmp_path / "dates.csv").write_text(DOUBTFUL)
    assert "--day-first or --month-first" in run("events", path, status=1).output
    assert "(see --type)" in run("events", path, "--day-first").output

    with pytest.raises(flockwatch.InputError, match="day_first=True or day_first=False"):
        flockwatch.analyze(path)
    assert "(see type=)" in str(flockwatch.analyze(path, day_first=True).reports[0].notes)

    refusal = await api.client.post("/v1/files", content=DOUBTFUL)
    assert "day_first=true or day_first=false" in refusal.json()["detail"]
    receipt = await api.client.post("/v1/files?day_first=true", content=DOUBTFUL)
    assert "(see type=)" in str(receipt.json()["notes"])


def test_the_owner_of_a_follow_list_has_its_own_keyword(tmp_path):
    (path := tmp_path / "list.csv").write_text("Account address\nbob@far.example\n")
    with pytest.raises(flockwatch.InputError, match="pass account="):
        flockwatch.analyze(path)
    with pytest.raises(flockwatch.InputError, match="pass owner="):
        flockwatch.ego_network(path, "bob")
