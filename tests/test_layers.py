"""What the import contract in pyproject.toml cannot say by itself."""

import tomllib
from collections import defaultdict
from graphlib import TopologicalSorter

import grimp
import pytest

from tests.support.servers import ROOT

PACKAGES = "flockwatch", "flockwatch_services"


@pytest.fixture(scope="module")
def imports():
    return grimp.build_graph(*PACKAGES, cache_dir=None)


def test_the_one_contract_places_every_package_and_excuses_none(imports):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    (contract,) = settings["contracts"]
    assert contract.keys() == {"name", "type", "layers"}
    placed = {name.strip() for layer in contract["layers"] for name in layer.split("|")}
    containers = (*PACKAGES, "flockwatch.analyses")
    present = {child for package in containers for child in imports.find_children(package)}
    assert present - placed == {"flockwatch.analyses", "flockwatch_services.__main__"}


def test_no_packages_or_modules_import_each_other_at_any_depth(imports):
    needs = defaultdict(set)
    for importer in imports.modules:
        for imported in imports.find_modules_directly_imported_by(importer):
            one, other = importer.split("."), imported.split(".")
            differing = [n for n, (a, b) in enumerate(zip(one, other, strict=False), 1) if a != b]
            if differing:  # the siblings in which the two lie
                needs[".".join(one[: differing[0]])].add(".".join(other[: differing[0]]))
    assert "flockwatch.model" in needs["flockwatch.pipeline"]
    TopologicalSorter(needs).prepare()  # raises, and names the cycle


def test_an_analysis_sees_no_snapshot_and_no_stored_format(imports):
    for hidden in "flockwatch.model.snapshot", "flockwatch.model.format":
        assert not imports.find_shortest_chains("flockwatch.analyses", hidden)
