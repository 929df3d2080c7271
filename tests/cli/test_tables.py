import json
from importlib.metadata import version

import pytest

from errante import Client
from tests.support.islet import islet
from tests.support.redis_server import RedisServer, free_port
from tests.support.server_process import ServerProcess, run_errante


def assert_fails_in_one_line(result, cause):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize("store", ["embedded", "redis"])
async def test_a_table_is_opened_listed_linked_and_deleted_with_only_the_store_named(
    store, tmp_path
):
    file = tmp_path / "islet.json"
    file.write_text(json.dumps(islet() | {"name": "Islet \x1b[2J"}))
    with RedisServer(tmp_path) as redis:
        with ServerProcess(
            tmp_path, key=None, redis=redis.url if store == "redis" else None
        ) as server:
            where = server.store_arguments
            opened = json.loads(run_errante("new", file, "--json", *where).stdout)
            table = opened["table"]
            async with Client(opened["links"]["ana"]) as ana:
                assert ana.seat == "ana"
        listed = run_errante("tables", *where).stdout
        assert table in listed
        assert "Islet \\x1b[2J" in listed
        assert run_errante("fork", table, *where).returncode == 0
        assert run_errante("tables", *where).stdout.count("(fork)") == 1
        assert json.loads(run_errante("links", table, "--json", *where).stdout) == opened
        key = run_errante("links", "--host-page", *where).stdout.strip().partition("#key=")[2]
        assert len(key) == 32
        assert key not in server.output()

        assert run_errante("delete", table, *where, stdin="n\n").returncode == 1
        assert run_errante("delete", table, *where, stdin="y\n").returncode == 0
        assert_fails_in_one_line(run_errante("links", table, *where), "no table")


def test_the_servers_own_variables_are_enough_and_any_name_prints_on_any_console(tmp_path):
    file = tmp_path / "islet.json"
    file.write_text(
        json.dumps(islet() | {"name": "Остров", "characters": [{"id": "Ян", "eido": 3}]})
    )
    with ServerProcess(tmp_path) as server:
        variables = {"ERRANTE_PORT": str(server.port), "ERRANTE_HOST_KEY": server.key}
        opened = run_errante("new", file, "--data", tmp_path / "none", **variables)
    assert f"{server.url}/#table=" in opened.stdout
    table = opened.stdout.split()[1]

    def printed(*arguments):
        console = {"stdin": "y\n", "PYTHONIOENCODING": "cp1252"}
        result = run_errante(*arguments, *server.store_arguments, **console)
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert json.loads(printed("tables", "--json"))["tables"][0]["name"] == "Остров"
    assert "Ян" in json.loads(printed("links", table, "--json"))["links"]
    assert "\\u042f" in printed("links", table)
    assert "\\u041e" in printed("tables")
    assert "\\u041e" in printed("delete", table)


def test_expected_errors_are_one_line_each(tmp_path):
    nowhere = f"http://127.0.0.1:{free_port()}"
    with ServerProcess(tmp_path) as server:
        wrong_key = run_errante("new", "cliff-edge", "--url", server.url, ERRANTE_HOST_KEY="wrong")
        port_taken = run_errante("serve", "--port", server.port, *server.store_arguments)
    no_server = run_errante("new", "cliff-edge", "--url", nowhere, ERRANTE_HOST_KEY="key")
    assert_fails_in_one_line(wrong_key, "host key")
    assert_fails_in_one_line(port_taken, "cannot listen")
    assert_fails_in_one_line(no_server, "errante serve")
    assert_fails_in_one_line(run_errante("tables", "--data", tmp_path / "typo"), "typo")
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize("arguments", [["links"], ["serve", "--public-url", "example.org"]])
def test_usage_errors_exit_2(arguments):
    assert run_errante(*arguments).returncode == 2


def test_a_folder_that_a_variable_outranks_is_not_ignored_in_silence(tmp_path):
    with RedisServer(tmp_path) as redis:
        result = run_errante("tables", "--data", tmp_path, ERRANTE_REDIS=redis.url)
    assert "ERRANTE_REDIS is set" in result.stderr


def test_the_version_is_the_packages():
    assert run_errante("--version").stdout == f"errante {version('errante')}\n"
