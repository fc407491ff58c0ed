"""A teacher and phones that speak to a real server as their pages do."""

import csv
import io
import json
import secrets

from tests.hosts.client import connect, fetch


class Teacher:
    def __init__(self, port, scene="class", key=None, **values):
        self.port, self.scene, self.key = port, scene, key or secrets.token_hex(16)
        self.values = {name: str(value) for name, value in values.items()}
        self.reconnect()

    def reconnect(self):
        self.line = connect(self.port, f"/stage/live/{self.scene}").thing
        self.ask(by_user=False)

    def ask(self, *changes, by_user=True):
        question = {"values": self.values, "changes": changes, "key": self.key, "by_user": by_user}
        self.line.send(json.dumps(question))
        while "changed" in (answer := json.loads(self.line.recv())):
            pass
        self.frame = answer["frame"]
        self.values = {n: t for n, t in self.values.items() if n in self.frame["private"]}
        self.values |= self.frame["values"]
        return self

    def look(self):
        return self.ask(by_user=False)

    def change_of(self, name):
        return next(button["change"] for button in self.frame["buttons"] if button["name"] == name)

    def press(self, *names):
        for name in names:
            assert self.ask(self.change_of(name)).frame["notices"] == []
            if (
                then := self.frame["parts"].get("teaching/moves.js", {}).get("then")
            ):  # as when its motion has played
                self.ask(then)
        return self

    def act(self, action, argument=None):
        return self.ask({"act": action, "with": argument})

    def readout(self, name):
        return next(r["value"] for r in self.look().frame["readouts"] if r["name"] == name)

    @property
    def invitation(self):
        return self.look().frame["parts"].get("teaching/invitation.js")

    def phone(self, token=None):
        return Phone(self.port, self.invitation["code"], token)

    def rows(self):
        question = json.dumps({"values": self.values, "key": self.key})
        body = fetch(self.port, f"/stage/results/{self.scene}", question).body
        return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))


class Phone:
    def __init__(self, port, code, token=None):
        self.port, self.code, self.token = port, code, token or secrets.token_hex(16)
        self.heard = []  # every message, as it came
        self.reconnect()

    def reconnect(self):
        self.line = connect(self.port, f"/stage/phone/{self.code}").thing
        return self.say({"token": self.token})

    def hear(self):
        self.heard.append(self.line.recv())
        reply = json.loads(self.heard[-1])
        self.told, self.refused = reply["phone"], reply["refused"]
        return reply

    def say(self, message):
        self.line.send(message if isinstance(message, str) else json.dumps(message))
        while not self.hear()["answers"] and self.told:
            pass
        return self

    def now(self, part):
        return self.say({"ping": 1}).told[part]

    def toss(self):
        return self.say({"toss": self.now("task")["round"]})

    def vote(self, option):
        return self.say({"vote": self.now("ballot")["poll"]["id"], "option": option})

    @property
    def heads(self):
        return self.now("task")["history"]["heads"][-1]
