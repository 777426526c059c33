# `make up` starts the stack. Feed it with `--profile demo`, or FILE=events.csv and `--profile file`.
name: flockwatch

x-variables: &variables
  FLOCKWATCH_KAFKA: kafka:19092
  FLOCKWATCH_REDIS: redis://redis:6379/0
  FLOCKWATCH_HOST: 0.0.0.0
  FLOCKWATCH_PORT: 8000
  FLOCKWATCH_LOG_FORMAT: json
  # Taken from your shell if they are set there.
  FLOCKWATCH_TOKEN:
  FLOCKWATCH_READ_TOKEN:
  FLOCKWATCH_WINDOW:
  FLOCKWATCH_INTERVAL:
  FLOCKWATCH_CLUSTERS:
  FLOCKWATCH_LEVEL:
  FLOCKWATCH_TOP:

x-image: &image
  image: flockwatch:local
  pull_policy: never
  environment: *variables
  env_file: [{ path: .env, required: false }] # any other setting, for every service alike
  volumes: [kernels:/var/cache/flockwatch]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  depends_on:
    kafka: { condition: service_healthy }
    redis: { condition: service_healthy }

x-service: &service
  <<: *image
  restart: unless-stopped
  stop_grace_period: 30s
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import os, urllib.request as r; r.urlopen(f"http://127.0.0.1:{os.environ['FLOCKWATCH_PORT']}/readyz", timeout=5)
    interval: 5s
    timeout: 10s
    retries: 6
    start_period: 120s

services:
  kafka:
    image: apache/kafka:4.1.1
    restart: unless-stopped
    ports: ["127.0.0.1:${KAFKA_PORT:-9092}:9092"]
    volumes: [kafka:/var/lib/kafka/data]
    environment:
      CLUSTER_ID: ZmxvY2t3YXRjaC1sb2NhbA
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:19092,OUTSIDE://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://127.0.0.1:${KAFKA_PORT:-9092}
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 4
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 15s
      timeout: 20s
      retries: 6
      start_period: 60s

  redis:
    image: redis:8.2
    restart: unless-stopped
    command:
      [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    volumes: [redis:/data]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 24

  gateway:
    <<: *service
    command: [serve, gateway]

  dedup:
    <<: *service
    command: [serve, dedup]

  matrix:
    <<: *service
    command: [serve, matrix]

  recluster:
    <<: *service
    command: [serve, recluster]

  api:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile }
    command: [serve, api]
    environment:
      <<: *variables
      FLOCKWATCH_METRICS_PORT: 8001
    ports: ["127.0.0.1:${PORT:-8000}:8000"]

  demo:
    <<: *image
    profiles: [demo]
    command: [send, --demo]

  file:
    <<: *image
    profiles: [file]
    command: [send, /input/events]
    volumes:
      - kernels:/var/cache/flockwatch
      - { type: bind, source: "${FILE:-./events.jsonl}", target: /input/events, read_only: true }

  stdin: # for `make up FILE=`
    <<: *image
    profiles: [stdin]
    command: [send, "-"]

  bluesky:
    <<: *image
    profiles: [bluesky]
    restart: unless-stopped
    command: [send, --bluesky, --bluesky-names-for, "http://api:8000"]
    environment:
      <<: *variables
      FLOCKWATCH_BLUESKY_LANGUAGES:
      FLOCKWATCH_BLUESKY_KEYWORDS:
      FLOCKWATCH_BLUESKY_ACCOUNTS:
      FLOCKWATCH_BLUESKY_REPLAY:
    volumes: [kernels:/var/cache/flockwatch, bluesky:/home/flockwatch] # its cursor

  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [monitoring]
    restart: unless-stopped
    volumes:
      - ./deploy/monitoring/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

  grafana:
    image: grafana/grafana:12.1.0
    profiles: [monitoring]
    restart: unless-stopped
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    environment: # anyone on this machine may look, and nobody can log in to change anything
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_SERVER_DOMAIN: localhost
      GF_SERVER_ENFORCE_DOMAIN: "true"
      GF_SERVER_ROOT_URL: http://localhost:${GRAFANA_PORT:-3000}/
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/flockwatch.json
    volumes: [./deploy/monitoring/grafana:/etc/grafana/provisioning:ro]

volumes:
  bluesky:
  prometheus:
  kafka:
  redis:
  kernels:
