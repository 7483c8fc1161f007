# Every process answers for the whole service, so there is one target. The file holds OHNO_METRICS_TOKEN.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: ohno
    scheme: https
    authorization:
      credentials_file: ohno-token
    static_configs:
      - targets: [play.example.com]
