"""Building and running the Swift and Kotlin examples."""

import json

from tests.clients import generated
from tests.clients.programs import run
from tests.support.services import Process, clean_environment, wait_for


def build_swift(folder):
    """Return the commands of the example, and of a program that sends every request body."""
    generated.generate(folder)
    (folder / "Sources/Bodies").mkdir()
    (folder / "Sources/Bodies/main.swift").write_text(generated.sender_of_bodies(generated.Swift))
    with (folder / "Package.swift").open("a") as manifest:
        manifest.write('package.targets.append(.executableTarget(name: "Bodies", dependencies: ["OhNoClient"]))\n')
    run("swift", "build", "--jobs", "1", cwd=folder)
    start = ["swift", "run", "--package-path", folder, "--skip-build"]
    return {"play": [*start, "Play"], "bodies": [*start, "Bodies"]}


def build_kotlin(folder):
    """Return the same two commands, and that of the Apollo example."""
    (folder / "rest/target/generated").mkdir(parents=True)
    (folder / "rest/target/generated/Bodies.kt").write_text(generated.sender_of_bodies(generated.Kotlin))
    generated.maven("package", f"-Dopenapi={generated.write_document(folder)}", cwd=folder)
    java = ["java", *generated.QUICK_START.split(), "-cp"]
    return {
        "play": [*java, f"{folder}/rest/target/*", "ohno.rest.PlayKt"],
        "bodies": [*java, f"{folder}/rest/target/*", "bodies.BodiesKt"],
        "apollo": [*java, f"{folder}/apollo/target/*", "ohno.apollo.PlayKt"],
    }


class NativeApp(Process):
    """One of the two examples, on a device of its own."""

    def __init__(self, command, url, device):
        self.folder = device / "player"
        super().__init__(command, cwd=device, env=clean_environment(OHNO_URL=url))

    def signed_in_as(self, person):
        self.folder.mkdir()
        session = {"token": person.token, "serviceId": person.get_meta()["service_id"]}
        (self.folder / "session.json").write_text(json.dumps(session))
        return self

    def stored(self, name):
        file = self.folder / f"{name}.json"
        return json.loads(file.read_text()) if file.exists() else None

    def until(self, check):
        def holds():
            was_running, found = self.running, check()
            assert found or was_running, self.log
            return found

        return wait_for(holds, 120)

    def lines_at_exit(self):
        assert self.process.wait(300) == 0, self.log
        return self.log.splitlines()
