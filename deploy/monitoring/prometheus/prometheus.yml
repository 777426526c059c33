global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# Found by DNS, so that every worker of a scaled service is scraped.
scrape_configs:
  - job_name: flockwatch
    dns_sd_configs:
      - { names: [gateway, dedup, matrix, recluster], type: A, port: 8000 }
      - { names: [api], type: A, port: 8001 }
    relabel_configs:
      - { source_labels: [__meta_dns_name], target_label: service }
