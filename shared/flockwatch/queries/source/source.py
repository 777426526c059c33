"""The one way from what a user names to the results that answer a question."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from flockwatch.core.capacity import limited_to
from flockwatch.core.errors import InputError
from flockwatch.core.progress import Progress, silent
from flockwatch.core.settings import Settings, variable_name
from flockwatch.pipeline.build import shaping_settings
from flockwatch.pipeline.inputs import Inputs
from flockwatch.queries.results import Results
from flockwatch.queries.source.address import Address, instance_on
from flockwatch.queries.source.files import Adapt, analysed
from flockwatch.queries.source.folder import add_to_folder, change_folder, read_folder
from flockwatch.store.sqlite import FILE_NAME
lazy from flockwatch.queries.source.instance import fetch_results  # httpx is slow to import

_ACCESS = "token", "read_token", "memory"  # settings for getting at results, not for making them


@dataclass(frozen=True)
class Source:
    """One of: inputs to analyse, earlier results, a data folder, or a running instance."""

    given: Inputs | Results | None = None
    data: Path | None = None
    url: str | None = None
    snapshot: int | None = None  # a retained one, in place of the latest
    chosen: Mapping[str, object] = field(default_factory=dict)  # the settings that the user named
    progress: Progress = silent

    @cached_property
    def settings(self) -> Settings:
        """Those that the user named, or else the environment's, or else the defaults."""
        return Settings.load(**self.chosen)

    @property
    def paths(self) -> list[Path]:
        """The files that are read, which no result may replace."""
        given = self.given.items if isinstance(self.given, Inputs) else ()
        return [*given, *([self.data / FILE_NAME] if self.data else [])]

    def chosen_of(self, *groups: type) -> dict[str, Any]:
        """The settings of some groups that the user named, also by a variable."""
        names = (setting.name for group in groups for setting in fields(group))
        return {name: getattr(self.settings, name) for name in names if self._is_chosen(name)}

    def instance(self) -> Address | None:
        """The running instance that is named, or that has the named folder open."""
        self._check()
        if self.url:
            return Address.of(self.settings, self.url)
        return instance_on(self.data) if self.data else None

    def open(
        self,
        parts: Collection[str] | None = None,
        adjustable: Collection[str] = (),
        adapt: Adapt | None = None,
    ) -> Results:
        """Results with all parts, or at least with `parts`.

        Inputs are analysed under the user's settings, which the caller may `adapt` to their graph.
        Any other source keeps its own settings and ids, so the user may name another value only
        for the `adjustable` settings, which the caller applies itself.
        """
        address = self.instance()
        if isinstance(self.given, Inputs):
            with limited_to(self.settings.memory):
                return analysed(self.given, self.settings, parts, adapt)
        if address:
            results = fetch_results(address, self.snapshot)
        elif self.data:
            with limited_to(self.settings.memory):
                results = read_folder(self.data, self.snapshot, self.settings, self.progress)
        else:
            assert self.given
            results = self.given
        self._refuse_other_settings(results, adjustable)
        return results

    def open_or_continue(self, *groups: type) -> Results:
        """As `open`, but a data folder first takes in the inputs and the settings of `groups`."""
        inputs = self.given if isinstance(self.given, Inputs) else None
        if not self.data or self.url or isinstance(self.given, Results):
            return self.open()
        in_use, chosen = instance_on(self.data), self.chosen_of(*groups)
        if inputs and self.snapshot is not None:
            raise InputError("files are added to a folder's latest snapshot, not to a retained one")
        if inputs and in_use:
            raise InputError(
                f"another flockwatch is using {self.data}: "
                "add files with `flockwatch send`, or stop it first"
            )
        with limited_to(self.settings.memory):
            if inputs:
                return add_to_folder(self.data, inputs, self.settings, self.progress)
            if chosen and not in_use and self.snapshot is None:
                return change_folder(self.data, self.settings, chosen, self.progress)
        return self.open()

    def _is_chosen(self, name: str) -> bool:
        """A result in memory was made under the same variables, or with keywords that beat them."""
        by_variable = os.environ.get(variable_name(name)) and not isinstance(self.given, Results)
        return self.chosen.get(name) is not None or bool(by_variable)

    def _check(self) -> None:
        named = sum(place is not None for place in (self.given, self.data, self.url))
        if named != 1:
            adding = "; `analyze` adds files to a folder, and `send` to an instance"
            raise InputError(
                f"give {'only ' * bool(named)}one of: files or tables, a data folder, "
                f"the URL of a running instance{adding * bool(named and self.given)}"
            )
        if isinstance(self.given, Inputs) and self.given.has_only_attributes:
            raise InputError("attributes need files or tables with accounts, or a data folder")
        if self.given and self.snapshot is not None:
            raise InputError("only a data folder or a running instance retains snapshots")

    def _refuse_other_settings(self, results: Results, adjustable: Collection[str]) -> None:
        recorded, shaping = results.snapshot.info.settings, shaping_settings(self.settings)
        for name, value in self.chosen.items():
            if value is None or name in adjustable or name in _ACCESS:
                continue
            if name not in shaping:
                raise InputError(f"{name} has no effect on results that are already made")
            if (then := recorded.get(name, shaping[name])) != shaping[name]:
                was = f"with {name} left open" if then is None else f"with {name} = {then}"
                raise InputError(
                    f"these results were made {was}, and a question does not change them: "
                    "give the files, or run `analyze` on the stopped data folder with that setting"
                )
