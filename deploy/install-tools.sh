#!/bin/sh
# Puts what the tests need, and this machine lacks, into .tools: programs from conda-forge, and
# Kafka's jars from Maven Central.
set -eu
cd "$(dirname "$0")/.."
tools=$PWD/.tools
missing=

# need PACKAGE PATTERN COMMAND...: PACKAGE is missing unless COMMAND prints PATTERN.
need() {
  package=$1 pattern=$2
  shift 2
  "$@" >/dev/null 2>&1 && "$@" 2>&1 | grep -Eq "$pattern" || missing="$missing $package"
}
need docker-compose 'version v?[2-9]' docker-compose version
need kafkacat Version kcat -V
need kustomize . kustomize version
need maven Maven mvn --version
need openjdk=25 'version "(2[5-9]|[3-9][0-9])' java -version
need redis-server 'v=(7\.[2-9]|[89]|[1-9][0-9])' redis-server --version

if [ -n "$missing" ]; then
  # shellcheck disable=SC2086
  .venv/bin/python deploy/conda_install.py "$tools/conda" $missing
fi

if ! cmp -s deploy/kafka/pom.xml "$tools/kafka/pom.xml"; then
  rm -rf "$tools/kafka"
  PATH=$tools/conda/bin:$PATH mvn --quiet --batch-mode -f deploy/kafka/pom.xml \
    dependency:copy-dependencies -DoutputDirectory="$tools/kafka"
  cp deploy/kafka/pom.xml "$tools/kafka/"
fi
