"""An app on the client library, in a process of its own that a test can drive and kill."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.browser.phones import profile_of
from tests.support.services import clean_environment, wait_for

SCRIPT = Path(__file__).with_name("app.mjs")


class Thrown(Exception):
    def __init__(self, error):
        super().__init__(error)
        self.error = error


class App:
    def __init__(self, installed, folder, url, people, options):
        self.folder, self._script = folder, shutil.copy(SCRIPT, installed)
        self.options = {"url": url, "timeoutMs": 1500, **options}
        folder.mkdir()
        if people:
            (folder / "ohno.profiles").write_text(json.dumps(profile_of(*people)))

    def start(self):
        command = ["node", "--no-warnings", "--experimental-websocket", self._script, self.folder]
        with (self.folder / "errors").open("a") as errors:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
            self._process = subprocess.Popen(
                [*command, json.dumps(self.options)], text=True, env=clean_environment(), **pipes
            )
        return self

    def kill(self):
        self._process.kill()
        self._process.communicate()
        return self

    def do(self, code, /, **values):
        """Each value is a constant in the code."""
        constants = "".join(f"const {name} = {json.dumps(value)};" for name, value in values.items())
        print(json.dumps(constants + code), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        assert line, self.errors
        if "error" in (answer := json.loads(line)):
            raise Thrown(answer["error"])
        return answer["value"]

    def get(self, expression, **values):
        return self.do(f"return {expression}", **values)

    def until(self, expression, **values):
        return wait_for(lambda: self.get(expression, **values), what=expression)

    def live(self):
        self.until("ohno.status.get().connection === 'live'")
        return self

    def sit_at(self, game, pause=0):
        self.do("globalThis.table = open(id, pause)", id=game["id"], pause=pause)
        self.until("table.get().confirmed")
        return self

    def noted(self, what):
        path = self.folder / "journal"
        lines = map(json.loads, path.read_text().splitlines() if path.exists() else [])
        return [rest for kind, *rest in lines if kind == what]

    @property
    def home(self):
        return self.get("ohno.home.get()")

    @property
    def errors(self):
        return (self.folder / "errors").read_text()
