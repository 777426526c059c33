"""What the API says of a file before it is imported."""


async def preview(api, content, **options):
    answer = await api.client.post("/v1/files/preview", content=content, params=options)
    return answer.raise_for_status().json()


def roles(answer):
    return {column["title"]: column["role"] for column in answer["columns"]}


async def test_it_gives_the_receipt_of_an_import_and_stores_nothing(api):
    rows = [f"a{n},b,{'reply' if n < 9 else 'follow'},blue" for n in range(10)]
    content = "\n".join(["From,To,Kind,Colour", *rows, ",b,reply,red"])
    shown = await preview(api, content)
    assert roles(shown) == {"From": "source", "To": "target", "Kind": "type", "Colour": None}
    assert [event["source"] for event in shown["events"]] == ["a0", "a1", "a2", "a9"]
    assert (await api.caught_up())["events"] == {"accepted": 0, "rejected": 0, "late": 0}
    assert shown["receipt"] == (await api.client.post("/v1/files", content=content)).json()
    assert shown["receipt"]["rejected"] == 1


async def test_a_refused_table_still_names_its_columns(api):
    content = "who,party\nana,Green\n"
    refused = await preview(api, content, source_column="nobody", attributes=True, name="x.csv")
    assert refused["refusal"].startswith("x.csv: no column is called 'nobody'")
    assert (refused["receipt"], roles(refused)) == (None, {"who": None, "party": None})
    assert roles(await preview(api, content, attributes=True)) == {
        "who": "account",
        "party": "attribute",
    }
