#!/bin/sh
# Puts what the tests need, and this machine lacks, into .tools: programs from conda-forge, and
# Kafka's jars from Maven Central. With a Docker engine the servers run in containers instead.
set -eu
cd "$(dirname "$0")/.."
tools=$PWD/.tools
PATH=$tools/conda/bin:$PATH
has() { command -v "$1" >/dev/null 2>&1; }

missing=
has docker-compose || docker compose version >/dev/null 2>&1 || missing="docker-compose"
has kcat || missing="$missing kafkacat"
if docker info >/dev/null 2>&1; then
  local_servers=false
else
  local_servers=true
  redis-server --version 2>/dev/null | grep -Eq 'v=(7\.[2-9]|[89]|[1-9][0-9])' || missing="$missing redis-server"
  java -version 2>&1 | grep -Eq 'version "(1[7-9]|[2-9][0-9])' || missing="$missing openjdk=17"
  has mvn || missing="$missing maven"
fi

if [ -n "$missing" ]; then
  # shellcheck disable=SC2086
  .venv/bin/python deploy/conda_install.py "$tools/conda" $missing
fi

if $local_servers && ! cmp -s deploy/kafka/pom.xml "$tools/kafka/pom.xml"; then
  rm -rf "$tools/kafka"
  mvn --quiet --batch-mode -f deploy/kafka/pom.xml dependency:copy-dependencies \
    -DoutputDirectory="$tools/kafka"
  cp deploy/kafka/pom.xml "$tools/kafka/"
fi
