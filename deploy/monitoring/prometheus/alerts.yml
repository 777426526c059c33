groups:
  - name: flockwatch
    rules:
      - alert: ServiceDown
        expr: count(max by (service) (up{job="flockwatch"}) == 1) < 5 or absent(up{job="flockwatch"} == 1)
        for: 2m
        annotations:
          summary: One of the five services has no running worker.
      - alert: WaitingForServer
        expr: max by (service) (max_over_time(flockwatch_waiting[1m])) > 0
        for: 3m
        annotations:
          summary: "{{ $labels.service }} cannot reach Kafka or Redis, or Redis is full."
      - alert: NoLeader
        expr: sum by (lease) (flockwatch_leader) == 0
        for: 2m
        annotations:
          summary: "Nobody holds the {{ $labels.lease }} lease."
      - alert: FallingBehind
        expr: max by (stage) (min_over_time(flockwatch_lag{stage!="recluster"}[10m])) > 1000
        annotations:
          summary: "{{ $labels.stage }} has not caught up for ten minutes."
      - alert: StaleSnapshot
        expr: time() - max(flockwatch_snapshot_time_seconds) > 1800 and on () max(flockwatch_lag{stage="recluster"}) > 0
        for: 10m
        annotations:
          summary: Events are waiting, and the latest snapshot is over half an hour old.
      - alert: ReclusterFailing
        expr: sum(increase(flockwatch_recluster_failures_total[15m])) > 2
        annotations:
          summary: Reclusters are failing; /v1/status says why.
      - alert: ManyRejections
        expr: sum(rate(flockwatch_rejected_events_total[10m])) > 0.05 * sum(rate(flockwatch_admitted_events_total[10m]))
        for: 10m
        annotations:
          summary: Over one line in twenty is rejected; `flockwatch rejected` lists them.
