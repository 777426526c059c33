"""Topics against labels: beside single k-means, on subsamples, and on text without structure.

    python -m benchmarks.people_topics [topics] [subsamples]

Both run by default. FLOCKWATCH_DATASETS adds the public data sets, which `subsamples` needs.
"""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_mutual_info_score

import flockwatch
from benchmarks.people_data import posters
from flockwatch.analyses.people.scores import score

_SAMPLES, _SAMPLED_SHARE = 5, 0.8
_PAPER_SIZES = range(3, 13)


class Corpus(NamedTuple):
    """A table as a user would give it, its columns of authors and of texts, and the labels."""

    name: str
    table: pl.DataFrame
    author: str
    text: str
    labels: pl.DataFrame  # handle and label

    def texts(self) -> pl.DataFrame:
        """handle, label and `posts`, which is all that the author wrote."""
        posts = self.table.group_by(handle=self.author).agg(posts=pl.col(self.text).str.join(" "))
        return self.labels.join(posts, "handle", maintain_order="left")


def public() -> Iterator[Corpus]:
    """Real texts with labels."""
    if not (folder := os.environ.get("FLOCKWATCH_DATASETS")):
        return
    for file, author, text in [
        ("topics/football-tweets/profiles.csv.gz", "handle", "posts"),
        ("topics/politics-uk/profiles.csv", "handle", "bio"),
        ("posts/trolls/tweets.csv.gz", "author", "content"),
        ("graphs/political-retweets/events.csv", "source", "text"),
    ]:
        path = Path(folder, file)
        table, labels = (
            pl.read_csv(each, infer_schema=False) for each in (path, path.with_name("labels.csv"))
        )
        labels = labels.rename({"account": "handle"}, strict=False).select("handle", "label")
        corpus = Corpus(path.parent.name, table, author, text, labels)
        yield _of_profiles(corpus.name, corpus.texts()) if author == "source" else corpus


def topics() -> None:
    """The ensemble, and single k-means on TF-IDF: the mean over k = 3 to 12, and at the true k."""
    made = [_of_profiles(f"generated, {k} topics", posters(1500, k)) for k in (4, 8, 12)]
    flockwatch.link_people(made[0].table.head(100))  # so that no time below includes the imports
    for corpus in [*public(), *made]:
        texts, started = corpus.texts(), time.perf_counter()
        own = _topics_of(corpus.table, texts["handle"])
        seconds = time.perf_counter() - started
        weights = TfidfVectorizer().fit_transform(texts["posts"])
        true_k = texts["label"].n_unique()
        single = {
            k: pl.Series(KMeans(k, n_init=1, random_state=k).fit_predict(weights))
            for k in {true_k, *_PAPER_SIZES}
        }
        for method, groupings in {
            f"ensemble, k = {own.drop_nulls().n_unique()}, {seconds:.1f} s": [own],
            "k-means, k = 3 to 12": [single[k] for k in _PAPER_SIZES],
            f"k-means, true k = {true_k}": [single[true_k]],
        }.items():
            ami, error, jaccard, rand = np.mean(
                [_measures(groups, texts["label"]) for groups in groupings], axis=0
            )
            print(
                f"{corpus.name:24}{method:27} AMI {ami:.2f}  error rate {error:.2f}  "
                f"Jaccard {jaccard:.2f}  Rand {rand:.2f}",
                flush=True,
            )


def subsamples() -> None:
    """AMI on random subsets of the authors, and how often their shuffled words give topics."""
    for corpus in public():
        texts, figures, noisy = corpus.texts(), [], 0
        for seed in range(_SAMPLES):
            drawn = texts.sample(fraction=_SAMPLED_SHARE, seed=seed)
            table = corpus.table.filter(pl.col(corpus.author).is_in(drawn["handle"].implode()))
            own = _topics_of(table, drawn["handle"])
            figures.append((_measures(own, drawn["label"])[0], own.drop_nulls().n_unique()))
            noisy += flockwatch.link_people(_shuffled(drawn, seed)).topics.height > 0
        amis, sizes = zip(*figures, strict=True)
        print(
            f"{corpus.name:24}AMI {np.mean(amis):.3f} ({min(amis):.2f} to {max(amis):.2f})  "
            f"k = {min(sizes)} to {max(sizes)}  topics in {noisy} of {_SAMPLES} shuffles",
            flush=True,
        )


def _of_profiles(name: str, table: pl.DataFrame) -> Corpus:
    return Corpus(name, table.drop("label"), "handle", "posts", table.select("handle", "label"))


def _topics_of(table: pl.DataFrame, handles: pl.Series) -> pl.Series:
    found = flockwatch.link_people(table).profiles
    lower = found["handle"].str.to_lowercase()
    return handles.str.to_lowercase().replace_strict(lower, found["topic"], default=None)


def _shuffled(texts: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Profiles with as many words as before, dealt at random."""
    words = texts.select("handle", pl.col("posts").str.extract_all(r"\S+")).explode("posts")
    dealt = words.with_columns(pl.col("posts").shuffle(seed))
    return dealt.group_by("handle", maintain_order=True).agg(pl.col("posts").str.join(" "))


def _measures(groups: pl.Series, labels: pl.Series) -> tuple[float, float, float, float]:
    scores = score(groups, labels)
    ami = adjusted_mutual_info_score(labels, groups.fill_null(-1))
    return ami, scores.error_rate, scores.jaccard, scores.rand


if __name__ == "__main__":
    runs = {run.__name__: run for run in (topics, subsamples)}
    for wanted in sys.argv[1:] or runs:
        runs[wanted]()
