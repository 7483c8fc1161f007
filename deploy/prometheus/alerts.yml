# With severity "page", people cannot play. With "ticket", they can.
groups:
  - name: ohno
    rules:
      - alert: OhNoUnreachable
        expr: up{job="ohno"} == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: The service does not answer.
          description: Run ohno doctor, and look at the proxy.

      - alert: OhNoDatabaseDown
        expr: ohno_database_up == 0 or ohno_database_writable == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: The database is down or read-only, so nobody can move.
          description: Start or promote it. The service comes back by itself.

      - alert: OhNoDiskFull
        expr: ohno_disk_full == 1
        for: 1m
        labels: { severity: page }
        annotations:
          summary: The database's disk is full, so nobody can move.
          description: Free some space. The service comes back by itself, and clocks get the time back.

      - alert: OhNoNoWorker
        expr: ohno_sweep_age_seconds > 60
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No worker is playing timeouts and bots.
          description: Start ohno worker.

      - alert: OhNoRequestsFail
        expr: sum(rate(ohno_requests_total{status=~"5..",entrance!="probe"}[5m])) / sum(rate(ohno_requests_total{entrance!="probe"}[5m])) > 0.01
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Over 1% of requests fail.
          description: Find the route in Grafana, and its error in the log.

      - alert: OhNoGraphQLFails
        expr: sum(rate(ohno_graphql_errors_total{code=~"INTERNAL|UNAVAILABLE"}[5m])) > 0.05
        for: 5m
        labels: { severity: page }
        annotations:
          summary: GraphQL operations fail through a fault of the server.
          description: Search the log for "A request failed".

      - alert: OhNoRedisDown
        expr: ohno_redis_up == 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: Redis is down, so live updates are slow.
          description: Start it. Nothing is lost.

      - alert: OhNoGamesOverdue
        expr: ohno_oldest_overdue_game_seconds > 30
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: Timeouts and bots are played late.
          description: Add a worker, unless a game is stuck.

      - alert: OhNoGamesStuck
        expr: ohno_stuck_games > 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: The automatic step of a game raises an error.
          description: Open Stuck games on the dashboard.

      - alert: OhNoRowsFail
        expr: ohno_failing_rows > 0
        for: 20m
        labels: { severity: ticket }
        annotations:
          summary: A background task keeps raising on a row.
          description: Open Failing rows on the dashboard.

      - alert: OhNoTaskFails
        expr: increase(ohno_task_failures_total[15m]) > 10
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: The task {{ $labels.task }} keeps failing.
          description: Search the log for "Could not".

      - alert: OhNoAlertsLate
        expr: ohno_oldest_unsent_seconds > 300
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: Pushes and mail wait for over five minutes.
          description: ohno doctor says whether a push or mail service is failing, or no worker takes the send queue.

      - alert: OhNoDeliveriesFail
        expr: ohno_failing_deliveries > 20
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: Deliveries by {{ $labels.channel }} fail.
          description: Open that channel on the dashboard. Its key may have expired.

      - alert: OhNoWebhookFails
        expr: ohno_webhook_failing_seconds > 1800
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: A webhook has had only failures for half an hour.
          description: Open Studio on the dashboard. Its events are retried for three days.

      - alert: OhNoSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(ohno_request_seconds_bucket{entrance=~"rest|graphql"}[5m]))) > 1
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: One API request in a hundred takes over a second.
          description: Find the route in Grafana, or add a web process.

      - alert: OhNoReportsWait
        expr: ohno_open_reports > 0
        for: 24h
        labels: { severity: ticket }
        annotations:
          summary: Reports about players have been open for a day.
          description: Open Reports on the dashboard.

      - alert: OhNoUpgradeUnfinished
        expr: count(ohno_processes) > 1
        for: 1h
        labels: { severity: ticket }
        annotations:
          summary: Two releases have run side by side for an hour.
          description: Restart the processes of the older one.
