"""Debian's MediaWiki on loopback."""

import bz2
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.needs import need, need_program
from tests.support.reading import Read

MEDIAWIKI = Path("/usr/share/mediawiki")


class MediaWiki:
    def __init__(self, folder, port):
        self.folder, self.host = folder, f"127.0.0.1:{port}"
        self.address = f"http://{self.host}/api.php"
        self.environment = {**os.environ, "MW_CONFIG_FILE": str(folder / "LocalSettings.php")}

    def maintain(self, script, *arguments, stdin=""):
        line = ["php", MEDIAWIKI / "maintenance" / f"{script}.php", *arguments]
        done = subprocess.run(line, input=stdin, text=True, capture_output=True, env=self.environment)
        assert done.returncode == 0, done.stdout + done.stderr

    def install(self, export):
        place = [
            "--dbpath",
            self.folder,
            "--confpath",
            self.folder,
            "--server",
            f"http://{self.host}",
            "--scriptpath",
            "",
        ]
        self.maintain("install", "--dbtype", "sqlite", *place, "--pass", "only-for-this-test", "Test", "Admin")
        with (self.folder / "LocalSettings.php").open("a") as settings:
            settings.write("$wgPingback = false; $wgUseInstantCommons = false; $wgJobRunRate = 0;\n")
            settings.write("$wgExtraNamespaces[118] = 'Draft';\n")  # as on Wikipedia, or drafts become articles
        self.maintain("importDump", stdin=bz2.decompress(export.read_bytes()).decode())

    def edit(self, title, wikitext):
        self.maintain("edit", title, stdin=wikitext)

    def read(self, title, **options):
        return Read(f"wikipedia:{title}", wiki=self.address, **options)


@contextmanager
def running_wiki(folder, export):
    need_program("php")
    need(MEDIAWIKI.is_dir(), "Debian's mediawiki, with php-sqlite3")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    wiki = MediaWiki(folder, port)
    wiki.install(export)
    line = ["php", "-d", "opcache.enable_cli=1", "-S", wiki.host, "-t", MEDIAWIKI]
    with subprocess.Popen(line, env=wiki.environment, stderr=subprocess.DEVNULL) as server:
        while server.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield wiki
        server.terminate()
