"""Backups and restores of the embedded database cannot go half way, and a data folder that is not whole is refused."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.utils import timezone

from ohno_service.config import embedded
from ohno_service.config.environment import WrongSetting
from ohno_service.management.backups import restoring
from tests.support.clients import OverHttp, Person, refused
from tests.support.families import add_guardian, adult_at, child_of
from tests.support.groups import group_of, pupils_of
from tests.support.people import befriend, consent
from tests.support.services import OHNO, Server, clean_environment
from tests.support.tables import play_turn, start

pytestmark = pytest.mark.once


def ohno(folder, *words, command=OHNO, **settings):
    """Return a command's exit code and all that it printed."""
    environment = clean_environment(OHNO_DATA_DIR=folder, **settings)
    done = subprocess.run([*command, *map(str, words)], env=environment, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr, done.stderr
    return done.returncode, done.stdout + done.stderr


def files_of(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.suffix != ".lock" and each.is_file()}


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """A backup, and the folder of a service that went on through every kind of change and was then killed."""
    live, backup = tmp_path_factory.mktemp("live"), tmp_path_factory.mktemp("backups") / "monday"
    with Server(OHNO_DATA_DIR=live, OHNO_SANDBOX=1) as server:
        api = Person("rest", OverHttp(server.url))
        mum, bob, gone = adult_at(api, "Mum"), api.guest("Bob"), api.guest("Gone")
        dad = add_guardian(mum, kit := child_of(mum), adult_at(api, "Dad"))
        (pupil,) = pupils_of(mum, group := group_of(mum, bob), "Ada")
        consent(mum, kit, "STRANGERS"), befriend(mum, bob)
        game, codes = start(mum, bob), {each.id: each.get_me()["support_code"] for each in (kit, gone)}
        assert ohno(live, "server_key", "shop")[0] == ohno(live, "backup", backup)[0] == 0
        assert "running" in ohno(live, "restore", backup)[1]

        play_turn(mum, game), gone.delete_me(), consent(mum, kit, "STRANGERS", False)
        mum.remove_guardian(child_id=kit.id, player_id=dad.id)
        mum.block_player(child_id=kit.id, player_id=bob.id), mum.remove_friend(player_id=bob.id)
        mum.remove_member(group_id=group["id"], player_id=bob.id)
        mum.new_login_code(group_id=group["id"], player_id=pupil.id)
        assert ohno(live, "server_key", "shop", "--revoke")[0] == 0
        late, cursor = api.guest("Late"), mum.get_updates()["cursor"]
        service_id = api.get_meta()["service_id"]
    return SimpleNamespace(**locals())


@pytest.fixture
def data(history, tmp_path):
    return shutil.copytree(history.live, tmp_path / "data")


@pytest.mark.slow
def test_a_restore_says_what_it_undoes_keeps_what_it_replaces_and_can_be_undone(history, data):
    before = files_of(data)
    code, said = ohno(data, "restore", "--dry-run", history.backup)
    assert (code, files_of(data)) == (0, before)

    assert ohno(data, "restore", history.backup)[1].startswith(said.rpartition("Nothing has")[0])

    kit, gone = history.codes[history.kit.id], history.codes[history.gone.id]
    for line in (
        "go back to an earlier move: 1.",
        "joined since, and are lost: 1.",
        f"players who are back: 1. Support codes: {gone}",
        f"Blocks that vanish: 1. Support codes: {kit}",
        f"consents that are back: 1. Support codes: {kit}",
        f"guardians who are back: 1. Support codes: {kit}",
        "friendships that are back: 1.",
        "members of groups who are back: 1.",
        "login cards that work again: 1.",
        "devices that work again: 1.",
        "server keys that work again: 1.",
    ):
        assert line in said
    with Server(OHNO_DATA_DIR=data) as server:
        mum, late = (each.using(transport=OverHttp(server.url)) for each in (history.mum, history.late))
        assert (mum.get_game(history.game)["version"], mum.get_meta()["service_id"]) == (3, history.service_id)
        with refused("INVALID_INPUT", reason="FETCH_AGAIN"):
            mum.get_updates(after=history.cursor)
        with refused("UNAUTHENTICATED", reason="UNKNOWN_TOKEN"):
            late.get_me()
        assert "note  Restore     It was restored" in ohno(data, "doctor")[1]

    assert ohno(data, "restore", *data.glob("replaced-*"))[0] == 0
    with Server(OHNO_DATA_DIR=data) as server:
        late = history.late.using(transport=OverHttp(server.url))
        assert late.get_me()["display_name"] == "Late"


def truncate(path):
    path.write_bytes(path.read_bytes()[:-8192])


def scribble(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:40960] + bytes(len(whole) - 40960))


def from_the_future(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2099')")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (truncate, "is damaged"),
        (scribble, "is damaged"),
        (lambda path: path.write_bytes(b""), "has none of the service's tables"),
        (lambda path: path.write_text("Not a database. " * 100), "is damaged"),
        (lambda path: path.with_name("secret_key").unlink(), "is not a backup"),
        (from_the_future, "newer than this release"),
    ],
)
def test_a_backup_that_is_not_sound_is_refused_and_nothing_changes(history, data, tmp_path, spoil, words):
    backup, before = shutil.copytree(history.backup, tmp_path / "backup"), files_of(data)
    spoil(backup / "ohno.sqlite3")

    code, said = ohno(data, "restore", backup)

    assert (code, words in said, files_of(data) == before) == (1, True, True), said
    assert [each for each in data.iterdir() if each.is_dir()] == []


@pytest.mark.slow
def test_a_backup_that_is_copied_over_a_killed_service_is_refused_and_restore_then_works(history, data):
    shutil.copytree(history.backup, data, dirs_exist_ok=True)
    before = files_of(data)

    for command in ("serve", "worker", "doctor", "verify_games"):
        code, said = ohno(data, command)
        assert (code, "does not match its log" in said, files_of(data) == before) == (1, True, True)

    assert "cannot be counted" in ohno(data, "restore", history.backup)[1]
    assert ohno(data, "verify_games")[0] == 0


@pytest.mark.parametrize("database", ["missing", "empty"])
def test_a_folder_with_a_key_and_no_database_is_refused(tmp_path, database):
    (tmp_path / "secret_key").write_text("a key from the days of Postgres")
    if database == "empty":
        (tmp_path / "ohno.sqlite3").touch()

    for command in ("serve", "worker", "doctor"):
        code, said = ohno(tmp_path, command)
        assert (code, "set DATABASE_URL" in said, len(said.splitlines())) == (1, True, 1)


@pytest.mark.slow
def test_a_backup_is_restored_into_a_new_folder_and_one_that_fails_leaves_nothing(history, tmp_path):
    assert ohno(new := tmp_path / "new", "restore", history.backup)[0] == 0
    assert (files_of(new).keys(), ohno(new, "verify_games")[0]) == ({"ohno.sqlite3", "secret_key"}, 0)

    with_no_room = ["prlimit", "--fsize=200000", "env", "--ignore-signal=XFSZ", *OHNO]
    assert ohno(new, "backup", tmp_path / "backups/half", command=with_no_room)[0] == 1
    assert "none of the service's tables" in ohno(tmp_path / "typo", "backup", tmp_path / "backups/empty")[1]
    assert list((tmp_path / "backups").iterdir()) == []


@pytest.mark.slow
def test_a_restore_that_is_cut_off_at_any_step_is_refused_and_then_finished(history, tmp_path, monkeypatch):
    def restore(data):
        (scratch := data / f"scratch-{next(numbers)}").mkdir()
        restoring.stage(history.backup, scratch)
        return restoring.swap(data, scratch, now=timezone.now())

    def counted(real):
        def move(path, target):
            if next(moves_left) == 0:
                raise KeyboardInterrupt
            return real(path, target)

        return move

    numbers, originals = count(), files_of(history.live)
    for moves in range(6):
        data, moves_left = shutil.copytree(history.live, tmp_path / str(moves)), count(moves, -1)
        monkeypatch.setenv("OHNO_DATA_DIR", str(data))
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(Path, "rename", counted(Path.rename)), patch.setattr(Path, "replace", counted(Path.replace))
            restore(data)
        with pytest.raises(WrongSetting, match="did not finish"):
            embedded.check_folder()

        kept = restore(data)

        embedded.check_folder()
        assert files_of(kept) == {name: each for name, each in originals.items() if not name.endswith("-shm")}
        assert files_of(data).keys() == {"ohno.sqlite3", "secret_key"}
