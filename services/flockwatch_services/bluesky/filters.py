"""What the user asked to watch: languages, keywords and accounts."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import polars as pl

from flockwatch.core.errors import InputError, LimitError
from flockwatch.core.settings import Settings
from flockwatch.core.text.terms import folded
from flockwatch_services.bluesky.public_api import actor_of

# Rough limits, so that a wrong file is refused instead of slowing the stream.
MAX_KEYWORDS = 1000
MAX_ACCOUNTS = 100_000
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8})*")
# In the scripts left out, a word has no space around it, or has particles attached.
_WORD = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"


@dataclass(frozen=True)
class Filters:
    """A post must pass each filter that is not empty, by any one of its entries."""

    languages: list[str]
    keywords: list[str]
    accounts: list[str]

    @classmethod
    def of(cls, settings: Settings) -> Self:
        """The filters in the settings, checked."""
        languages = _words(settings.bluesky_languages.lower())
        if odd := [language for language in languages if not _LANGUAGE.fullmatch(language)]:
            raise InputError(f"'{odd[0]}' is not a language code such as en or pt-BR")
        keywords = [word.strip() for word in settings.bluesky_keywords.split(",") if word.strip()]
        accounts = _words(settings.bluesky_accounts) + _listed(settings.bluesky_accounts_file)
        if len(keywords) > MAX_KEYWORDS or len(accounts) > MAX_ACCOUNTS:
            raise LimitError(f"the limits are {MAX_KEYWORDS:,} keywords, {MAX_ACCOUNTS:,} accounts")
        return cls(languages, keywords, list(dict.fromkeys(map(actor_of, accounts))))

    def __bool__(self) -> bool:
        return bool(self.languages or self.keywords or self.accounts)

    def content_test(self) -> pl.Expr:
        """Whether a post's `langs`, `text` and `tags` pass."""
        passes = pl.lit(True)
        if self.languages:
            spoken = pl.element().str.contains(f"(?i)^(?:{'|'.join(self.languages)})(?:-|$)")
            passes &= pl.col("langs").list.eval(spoken).list.any()
        if self.keywords:
            tags = pl.col("tags").list.eval("#" + pl.element()).list.join(" ")
            text = pl.concat_str("text", tags, separator=" ", ignore_nulls=True)
            passes &= folded(text).str.contains(_pattern(self.keywords))
        return passes.fill_null(False)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _listed(path: str | None) -> list[str]:
    if path is None:
        return []
    text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    if not (accounts := _words(re.sub("#.*", "", text))):
        raise InputError(f"{path} lists no account")
    return accounts


def _pattern(keywords: list[str]) -> str:
    """Matches each keyword as a whole word or phrase."""
    word = folded(pl.col("keyword"))
    described = pl.DataFrame({"keyword": keywords}).select(
        text=word, starts=word.str.contains(f"^{_WORD}"), ends=word.str.contains(f"{_WORD}$")
    )
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for text, starts, ends in described.iter_rows():
        edges = (f"(?:^|[^{_WORD}])" if starts else "", f"(?:$|[^{_WORD}])" if ends else "")
        groups[edges].append(r"\s+".join(map(pl.escape_regex, text.split())))
    return "|".join(
        f"{left}(?:{'|'.join(words)}){right}" for (left, right), words in groups.items()
    )
