"""The Kubernetes manifests and the monitoring files."""

import json
import re
import subprocess

import kubernetes_validate
import promql_parser
import yaml
from prometheus_client import REGISTRY

from flockwatch.core.settings import Settings
from tests.support.processes import SERVICES
from tests.support.servers import ROOT, tool

MONITORING = ROOT / "deploy/monitoring"


def test_the_kubernetes_manifests_are_valid(monkeypatch):
    built = subprocess.check_output([tool("kustomize"), "build", ROOT / "deploy/kubernetes"])
    resources = list(yaml.safe_load_all(built))
    for resource in resources:
        kubernetes_validate.validate(resource, kubernetes_validate.latest_version(), strict=True)
    pods = [r["spec"]["template"]["spec"] for r in resources if r["kind"] == "Deployment"]
    assert {tuple(pod["containers"][0]["args"]) for pod in pods} == {("serve", s) for s in SERVICES}
    assert all(pod["securityContext"]["runAsNonRoot"] for pod in pods)
    (variables,) = (r["data"] for r in resources if r["kind"] == "ConfigMap")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert Settings.load().port == pods[0]["containers"][0]["ports"][0]["containerPort"]


def test_the_dashboard_and_the_alerts_are_promql_on_metrics_that_exist():
    endings = {"counter": ["_total"], "gauge": [""], "histogram": ["_sum", "_count", "_bucket"]}
    known = {m.name + ending for m in REGISTRY.collect() for ending in endings.get(m.type, [])}
    (alerts,) = yaml.safe_load((MONITORING / "prometheus/alerts.yml").read_text())["groups"]
    panels = json.loads((MONITORING / "grafana/dashboards/flockwatch.json").read_text())["panels"]
    queries = [item["expr"] for item in alerts["rules"] + [t for p in panels for t in p["targets"]]]
    for query in queries:
        promql_parser.parse(query)
    used = set(re.findall(r"flockwatch_\w+", " ".join(queries)))
    assert len(used) > 10
    assert used <= known
