"""A review in a browser, through the manual's own nginx configuration, on PostgreSQL."""

import re
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.factories import PASSWORD
from tests.support.needs import ROOT, need_program
from tests.support.processes import Workspace, free_port, is_listening, running, self_signed, served_address, wait_until

pytestmark = pytest.mark.system


@contextmanager
def nginx(folder, port, upstream):
    key, certificate = self_signed(folder, "IP:127.0.0.1")
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{upstream}")
    site = site.replace("/etc/ssl/ontology/fullchain.pem", f'"{certificate}"')
    site = site.replace("/etc/ssl/ontology/privkey.pem", f'"{key}"')
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch} {site} }}"
    (folder / "nginx.conf").write_text(main)
    with running([need_program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]):
        wait_until(lambda: is_listening(port), 20)
        yield


def test_log_in_judge_and_undo(tmp_path, postgres_url, browser):
    port, upstream = free_port(), free_port()
    address = f"https://127.0.0.1:{port}"
    workspace = Workspace(tmp_path / "workspace", DATABASE_URL=postgres_url, ONTOLOGY_BUILDER_URL=address)
    (claims := tmp_path / "claims.csv").write_text(
        "subject,relation,object,sentence\nZig,provides,tea,Zig is no tea.\n"
    )
    workspace.output("import-candidates", claims, "--system", "mine")
    workspace.output("threshold", "--reject", "--off")
    workspace.output("adduser", "kim", "--password-stdin", stdin=f"{PASSWORD}\n")

    def statuses():
        workspace.output("export", table := tmp_path / "all.jsonl", "--all")
        return table.read_text()

    with (
        workspace.running("serve", "--port", upstream, stdout=subprocess.PIPE, text=True) as server,
        nginx(tmp_path, port, upstream),
    ):
        assert served_address(server) == address
        tab = browser.new_context(base_url=address, ignore_https_errors=True).new_page()
        tab.goto("/review/")
        tab.fill("[name=username]", "Kim")
        tab.fill("[name=password]", PASSWORD)
        tab.keyboard.press("Enter")
        expect(tab.locator(".card")).to_contain_text("Zig")
        tab.wait_for_load_state()  # the card comes before the script that listens for keys
        assert tab.context.cookies() and all(cookie["secure"] for cookie in tab.context.cookies())
        for key, is_rejected in ("r", True), ("u", False):
            tab.keyboard.press(key)
            tab.wait_for_function("() => !Object.keys(localStorage).length")
            assert ('"status": "rejected"' in statuses()) == is_rejected
