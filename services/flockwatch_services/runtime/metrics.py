"""Every Prometheus metric. The dashboard and the alert rules under deploy/ use these names."""

from prometheus_client import Counter, Gauge, Histogram

# Steps of three to six times, from a small election to the recluster of a large graph.
_SECONDS = (0.005, 0.02, 0.1, 0.5, 2, 10, 60, 300)

ADMITTED = Counter("flockwatch_admitted_events", "Valid events taken in, repeats included.")
REFUSED = Counter("flockwatch_rejected_events", "Lines that were rejected.")
HANDLED = Counter("flockwatch_handled_events", "Events that a stage has handled.", ["stage"])
WORK = Histogram(
    "flockwatch_work_seconds", "One run of a recurring task.", ["task"], buckets=_SECONDS
)
FAILURES = Counter("flockwatch_recluster_failures", "Reclusters that failed.")
WAITING = Gauge("flockwatch_waiting", "Calls that are waiting for Kafka, Redis or the disk.")
LEADER = Gauge("flockwatch_leader", "1 while this process holds a lease.", ["lease"])
REQUESTS = Counter("flockwatch_requests", "Answers of the API.", ["status"])

# Set by the API from its status, when it is scraped.
STORED = Gauge("flockwatch_stored_events", "Distinct events that are stored.")
ACCOUNTS = Gauge("flockwatch_accounts", "Accounts in the live graph.")
LAG = Gauge("flockwatch_lag", "Messages or batches that a stage has yet to handle.", ["stage"])
SNAPSHOT_TIME = Gauge("flockwatch_snapshot_time_seconds", "When the latest snapshot was made.")
