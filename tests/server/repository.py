"""Where the test's machine clones Batak from."""

import subprocess

from tests.server.debian import ROOT


class Repository:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self._run("git init --quiet --initial-branch main")

    def publish(self, commit=None):
        """The working tree, or that commit with today's set-up. Gives the version's name."""
        self._run("git rm -r --quiet --ignore-unmatch .")
        if commit:
            self._run(f'git -C "$1" archive {commit} | tar --extract')
        files = f'git -C "$1" ls-files -z -co --exclude-standard {"deploy" if commit else ""}'
        tar = 'tar --create --directory "$1" --ignore-failed-read --null --files-from -'
        self._run(f"{files} | {tar} | tar --extract")
        return self.commit()

    def commit(self):
        author = "-c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false"
        self._run(f"git add --all && git {author} commit --quiet --message Release")
        return self._run("git rev-parse HEAD")[:12]

    def _run(self, script):
        command = ["bash", "-o", "pipefail", "-c", script, "bash", ROOT]
        return subprocess.check_output(command, cwd=self.folder, text=True)
