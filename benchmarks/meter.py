"""What one piece of work costs a server: its CPU time with Postgres's, and the memory that it adds."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from benchmarks import rig
from benchmarks.rig import Rig
from tests.support.services import Server

_PARSED_BYTES = 5_000_000


@dataclass
class Cost:
    cpu: float = 0
    megabytes: float = 0
    status: int = 200


class Meter:
    """Sends one request at a time, and keeps the highest cost under each name."""

    def __init__(self, on: Rig, server: Server) -> None:
        self.on, self.server, self.costs = on, server, dict[str, Cost]()
        self.http = httpx.Client(base_url=server.url, timeout=600, trust_env=False)
        self.answered: set[str] = set()

    def cpu(self) -> float:
        return rig.cpu_seconds(self.server) + rig.cpu_seconds(self.on.postgres)

    @contextmanager
    def measuring(self, name: str) -> Iterator[Cost]:
        cost = Cost()
        (self._process / "clear_refs").write_text("5")  # Starts the peak of memory afresh.
        memory, cpu = self.megabytes("VmHWM"), self.cpu()
        yield cost
        cost.cpu, cost.megabytes = self.cpu() - cpu, self.megabytes("VmHWM") - memory
        self._keep(name, cost)

    def _keep(self, name: str, cost: Cost) -> None:
        worst = self.costs.get(name, cost)
        costlier = max(cost, worst, key=lambda each: each.cpu)
        self.costs[name] = Cost(costlier.cpu, max(cost.megabytes, worst.megabytes), costlier.status)

    def send(self, name: str, token: str, method: str, path: str, body: object = None) -> Any:
        with self.measuring(name) as cost:
            reply = self.http.request(method, path, json=body, headers={"Authorization": f"Bearer {token}"})
            cost.status = reply.status_code
        assert reply.status_code < 500 and b'"code":"MALFORMED"' not in reply.content, (name, reply.text[:500])
        if reply.is_success:
            self.answered.add(f"{method} {reply.url.path}")
        # Parsing an export would stop this process's other threads, which may be timing their own requests.
        return reply.json() if 0 < len(reply.content) < _PARSED_BYTES else None

    def send_cheapest(self, name: str, token: str, method: str, path: str, bodies: Sequence[object]) -> None:
        """Send the same request in several forms, and count the lowest CPU time with the highest memory."""
        tries = []
        for body in bodies:
            self.send("one try", token, method, path, body)
            tries.append(self.costs.pop("one try"))
        self._keep(name, Cost(min(each.cpu for each in tries), max(each.megabytes for each in tries), tries[0].status))

    def megabytes(self, line: str) -> float:
        return int(re.findall(rf"{line}:\s+(\d+)", (self._process / "status").read_text())[0]) / 1000

    @property
    def _process(self) -> Path:
        return Path(f"/proc/{self.server.family()[0].pid}")
