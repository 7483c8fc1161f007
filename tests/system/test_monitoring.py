"""The alert rules under promtool, and every query of the rules and of Grafana against a Prometheus that scrapes us."""

import json
import re
import subprocess
from contextlib import suppress

import httpx
import pytest
import yaml

import ohno_service
from tests.support.clients import OverHttp, Person, refused
from tests.support.services import Process, Server, free_port, wait_for
from tests.support.streams import follow
from tests.support.tables import play_turn, start
from tests.system.proxies import DEPLOY

pytestmark = pytest.mark.deploy
TOKEN = "a-token-for-the-metrics"
ALERTS = DEPLOY / "prometheus/alerts.yml"
RULES = {rule["alert"]: rule for rule in yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]}
# For each alert, its series: how each starts and grows a minute when all is well, and when it is not.
CASES = {
    "OhNoUnreachable": {'up{job="ohno"}': ("1+0", "0+0")},
    "OhNoDatabaseDown": {"ohno_database_up": ("1+0", "1+0"), "ohno_database_writable": ("1+0", "0+0")},
    "OhNoDiskFull": {"ohno_disk_full": ("0+0", "1+0")},
    "OhNoNoWorker": {"ohno_sweep_age_seconds": ("1+0", "1+60")},
    "OhNoRequestsFail": {
        'ohno_requests_total{entrance="rest",status="200"}': ("0+1000", "0+1000"),
        'ohno_requests_total{entrance="rest",status="503"}': ("0+1", "0+50"),
        'ohno_requests_total{entrance="probe",status="503"}': ("0+50", "0+0"),
    },
    "OhNoGraphQLFails": {
        'ohno_graphql_errors_total{code="NOT_YOUR_TURN"}': ("0+100", "0+0"),
        'ohno_graphql_errors_total{code="INTERNAL"}': ("0+0", "0+10"),
    },
    "OhNoRedisDown": {"ohno_redis_up": ("1+0", "0+0")},
    "OhNoGamesOverdue": {"ohno_oldest_overdue_game_seconds": ("1+0", "1+60")},
    "OhNoGamesStuck": {"ohno_stuck_games": ("0+0", "1+0")},
    "OhNoRowsFail": {"ohno_failing_rows": ("0+0", "1+0")},
    "OhNoTaskFails": {'ohno_task_failures_total{task="games.play_bots"}': ("3+0", "0+1")},
    "OhNoAlertsLate": {"ohno_oldest_unsent_seconds": ("2+0", "0+60")},
    "OhNoDeliveriesFail": {'ohno_failing_deliveries{channel="apns"}': ("2+0", "50+0")},
    "OhNoWebhookFails": {"ohno_webhook_failing_seconds": ("60+0", "0+60")},
    "OhNoSlow": {
        'ohno_request_seconds_bucket{entrance="rest",le="0.1"}': ("0+1000", "0+900"),
        'ohno_request_seconds_bucket{entrance="rest",le="2.5"}': ("0+1000", "0+1000"),
        'ohno_request_seconds_bucket{entrance="rest",le="+Inf"}': ("0+1000", "0+1000"),
    },
    "OhNoReportsWait": {"ohno_open_reports": ("0+0", "1+0")},
    "OhNoUpgradeUnfinished": {
        'ohno_processes{release="1"}': ("2+0", "2+0"),
        'ohno_processes{release="2"}': ("_", "1+0"),
    },
}


@pytest.mark.once
def test_each_alert_fires_on_its_fault_and_none_on_a_healthy_service(tmp_path):
    def case(series, ill, firing):
        values = [{"series": name, "values": f"{each[ill]}x1500"} for name, each in series.items()]
        expected = [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in firing]
        asked = {"expr": 'count by (alertname) (ALERTS{alertstate="firing"})', "exp_samples": expected}
        minutes = 1450 if firing in ([], ["OhNoReportsWait"]) else 70
        return {"interval": "1m", "input_series": values, "promql_expr_test": [{**asked, "eval_time": f"{minutes}m"}]}

    healthy = case({name: each for series in CASES.values() for name, each in series.items()}, False, [])
    tests = [healthy, *(case(CASES[name], True, [name]) for name in RULES)]
    (tmp_path / "tests.yml").write_text(json.dumps({"rule_files": [str(ALERTS)], "tests": tests}))

    run = subprocess.run(["promtool", "test", "rules", tmp_path / "tests.yml"], capture_output=True, text=True)

    assert run.returncode == 0, run.stdout + run.stderr


class Prometheus(Process):
    def __init__(self, folder, target):
        """With the file of deploy/, but for the target and the pace."""
        told = yaml.safe_load((DEPLOY / "prometheus/prometheus.yml").read_text())
        told |= {"global": {"scrape_interval": "1s"}, "rule_files": [str(ALERTS)]}
        told["scrape_configs"][0] |= {"scheme": "http", "static_configs": [{"targets": [target]}]}
        (folder / "prometheus.yml").write_text(json.dumps(told))
        (folder / "ohno-token").write_text(TOKEN)
        self.address = f"127.0.0.1:{free_port()}"
        flags = {
            "config.file": folder / "prometheus.yml",
            "storage.tsdb.path": folder,
            "web.listen-address": self.address,
        }
        super().__init__(["prometheus", *(f"--{name}={value}" for name, value in flags.items())])

    def is_ready(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"http://{self.address}/-/ready", trust_env=False).is_success

    def values(self, query):
        asked = {"query": query.replace("$__rate_interval", "1m")}
        reply = httpx.get(f"http://{self.address}/api/v1/query", params=asked, trust_env=False, verify=False)
        return [float(each["value"][1]) for each in reply.raise_for_status().json()["data"]["result"]]


@pytest.mark.postgres
def test_every_query_of_grafana_finds_data_and_every_rule_reads_metrics_that_exist(deployment, tmp_path):
    panels = json.loads((DEPLOY / "grafana/ohno.json").read_text())["panels"]
    with (
        Server(**deployment, OHNO_METRICS_TOKEN=TOKEN) as server,
        Prometheus(tmp_path, f"127.0.0.1:{server.port}") as prometheus,
    ):
        ann = Person("rest", OverHttp(server.url)).guest()
        play_turn(ann, start(ann, bots=["EASY"]))
        for style in ("rest", "graphql"):
            with refused("NOT_FOUND"):
                ann.using(style).get_game(game_id="a-clients-own-text")
        ann.send("BREW", "/api/v1/a-clients-own-text")

        with follow(ann):
            wait_for(lambda: prometheus.values("ohno_open_streams") == [1])
        wait_for(lambda: prometheus.values("ohno_open_streams") == [0])
        for query in (target["expr"] for panel in panels for target in panel["targets"]):
            wait_for(lambda query=query: prometheus.values(query), what=query)
        for name in {name for rule in RULES.values() for name in re.findall(r"ohno_\w+", rule["expr"])}:
            assert prometheus.values(name), name

        wait_for(lambda: prometheus.values(f'ohno_processes{{release="{ohno_service.__version__}"}}') == [2])
        wait_for(lambda: prometheus.values('ohno_task_runs_total{task="games.play_bots"} > 0'))
        assert prometheus.values('ohno_graphql_errors_total{code="NOT_FOUND"}') == [1]
        assert prometheus.values('ohno_route_requests_total{route="/api/v1/games/<game_id>",status="404"}') == [1]
        assert prometheus.values('ohno_route_requests_total{route=~".*own-text.*"} or {method="BREW"}') == []
