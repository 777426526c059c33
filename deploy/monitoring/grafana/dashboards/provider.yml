apiVersion: 1
providers:
  - { name: flockwatch, type: file, options: { path: /etc/grafana/provisioning/dashboards } }
