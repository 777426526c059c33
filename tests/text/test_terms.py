import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from flockwatch.core.text.stopwords import stop_terms
from flockwatch.core.text.terms import terms


def terms_of(text):
    return pl.select(terms(pl.lit(text, pl.String))).to_series().to_list()[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I write C++, C# and Node.js.", "write c++ c# node.js"),
        ("C++17, F#/.NET, ASP.NET, R and Go", "c++ f# .net asp.net r go"),
        ("AI research & UI design", "ai research ui design"),
        ("RT @bob: #Python#Rust rocks https://t.co/x1 &amp; bit.ly/2x", "#python #rust rocks"),
        ("mail a.b@example.org, @me@mastodon.social or example.com", "mail"),
        ("\uff30\uff39\uff34\uff28\uff2f\uff2e da\u200bta cafe\u0301", "python data café"),
        ("Oregon\u2019s coast isn\u2019t 100 #1", "oregon coast"),
        ("L'économie et la politique", "économie politique"),
        ("Я люблю машинное обучение", "люблю машинное обучение"),
        ("भारत की राजनीति", "भारत राजनीति"),
        ("機械学習とデータ #人工知能", "機械 学習 データ #人工知能"),
        ("東京大学で寿司を食べる", "東京 大学 寿司 食べる"),
        ("北京的颐和园\0有Python展览", "北京 颐和园 python 展览"),
        ("อากาศกรุงเทพทำงาน", "อากาศ กรุงเทพ ทำงาน"),
        ("İstanbul ❤️ 🎉", "istanbul"),
        ("cats.Dogs", "cats dogs"),
        ("", ""),
    ],
)
def test_terms(text, expected):
    assert terms_of(text) == expected.split()


def test_null_stays_null():
    assert terms_of(None) is None


@given(st.text())
def test_no_term_is_blank_or_a_stop_word(text):
    for term in terms_of(text):
        assert term.split() == [term]
        assert term not in stop_terms()
