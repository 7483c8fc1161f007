"""Running openapi-generator as the guide says, and writing programs that send every request body with nothing set."""

import json
import re
from functools import cache

from ohno_service.api.rest import flat_schema
from ohno_service.api.rest.root import api
from tests.clients.programs import run

GENERATOR = "org.openapitools:openapi-generator-cli:7.27.0"
QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


@cache
def document():
    return flat_schema.flatten(api.get_openapi_schema())


def write_document(folder):
    (file := folder / "openapi-flat.json").write_text(json.dumps(document()))
    return file


def maven(*words, cwd):
    return run("mvn", "--batch-mode", "--quiet", *words, cwd=cwd, JDK_JAVA_OPTIONS=QUICK_START)


def generate(folder):
    """Write the client into `OhNoClient` in an example's folder, with that example's options."""
    copy = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"
    maven(copy, f"-Dartifact={GENERATOR}", "-DoutputDirectory=.", cwd=folder)
    (jar,) = folder.glob("*.jar")
    options = ["-i", write_document(folder), "-c", "openapi-generator.yaml", "-o", "OhNoClient"]
    run("java", "-jar", jar, "generate", *options, cwd=folder, JDK_JAVA_OPTIONS=QUICK_START)
    return folder / "OhNoClient"


def resolve(shape):
    """Return a schema without its null alternative, and with its reference followed."""
    shape = next(each for each in shape.get("anyOf", [shape]) if each.get("type") != "null")
    return document()["components"]["schemas"][shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape


def writes():
    """Return each operation that takes a body, with the body's schema."""
    operations = (each for path in document()["paths"].values() for each in path.values() if "requestBody" in each)
    return [(each, resolve(each["requestBody"]["content"]["application/json"]["schema"])) for each in operations]


def camel(name):
    return re.sub(r"[_ ](.)", lambda found: found[1].upper(), name)


class Swift:
    argument, model, first_case, list_of = "{}: {}", "OhNo{}", "{}.allCases[0]", "[{}]"
    now = "Date()"
    call = "_ = try? await {api}API.{name}({arguments}, apiConfiguration: api)"
    program = """import Foundation
import OhNoClient
let api = OhNoClientAPIConfiguration(basePath: ProcessInfo.processInfo.environment["OHNO_URL"]!)
{}
"""


class Kotlin:
    argument, model, first_case, list_of = "{} = {}", "{}", "{}.entries[0]", "listOf({})"
    now = "java.time.OffsetDateTime.now()"
    call = 'runCatching {{ {api}Api(System.getenv("OHNO_URL")).{name}({arguments}) }}'
    program = """package bodies
import ohno.rest.generated.apis.*
import ohno.rest.generated.models.*
fun main() {{
{}
System.exit(0)
}}
"""


def sender_of_bodies(language):
    """Return a program that makes each of `writes` in turn, and sets only what is required."""

    def value(shape):
        shape = resolve(shape)
        if "enum" in shape:
            return language.first_case.format(language.model.format(shape["title"]))
        if shape["type"] == "object":
            needed = {name: each for name, each in shape["properties"].items() if name in shape.get("required", ())}
            return f"{language.model.format(shape['title'])}({arguments(needed)})"
        if shape["type"] == "array":
            return language.list_of.format(value(shape["items"]))
        if shape.get("format") == "date-time":
            return language.now
        return {"string": '"x"', "integer": "1", "boolean": "true"}[shape["type"]]

    def arguments(shapes):
        return ", ".join(language.argument.format(camel(name), value(each)) for name, each in shapes.items())

    def call(operation, body):
        given = {each["name"]: each["schema"] for each in operation["parameters"] if each["required"]}
        model = language.model.format(body["title"])
        given[model[0].lower() + model[1:]] = body
        names = {"api": camel(operation["tags"][0]), "name": camel(operation["operationId"])}
        return language.call.format(**names, arguments=arguments(given))

    return language.program.format("\n".join(call(*each) for each in writes()))
