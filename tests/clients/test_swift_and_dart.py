"""These clients are generated and read. Nothing compiles them."""

import re

import pytest

from tests.clients.programs import run

pytestmark = pytest.mark.full

GENERATOR = "org.openapitools:openapi-generator-cli:7.27.0"


@pytest.fixture(scope="module")
def generate(server, examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generator")
    copy = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"
    run("mvn", "--batch-mode", "--quiet", copy, f"-Dartifact={GENERATOR}", f"-DoutputDirectory={folder}", cwd=folder)
    (jar,) = folder.glob("*.jar")

    def sources(language):
        options = ["-c", examples / language / "openapi-generator.yaml", "-o", folder / language]
        run("java", "-jar", jar, "generate", "-i", f"{server.url}/api/v1/openapi-flat.json", *options)
        return {file.stem: file.read_text() for file in (folder / language).rglob(f"*.{language}")}

    return sources


def test_swift_has_room_for_later_kinds_and_values(generate):
    sources = generate("swift")

    assert "public var kind: String\n" in sources["Event"]
    assert "public var card: Card?\n" in sources["Event"]
    assert "CaseIterableDefaultsLast" in sources["Avatar"]
    assert re.findall(r"case (\w+) =", sources["Avatar"])[-1] == "unknownDefaultOpenApi"


def test_dart_has_room_for_later_kinds_and_values(generate):
    sources = generate("dart")

    assert "String get kind;" in sources["event"]
    assert "Card? get card;" in sources["event"]
    assert "wireName: r'unknown_default_open_api', fallback: true" in sources["avatar"]
