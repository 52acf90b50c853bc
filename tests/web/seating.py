"""A hero's link, used as a script would."""

from scathe.play.acting import Act


class Seat:
    def __init__(self, served, hero):
        self.served, self.hero, self.token = served, hero, served.token(hero)

    @property
    def view(self):
        return self.served.api("/api/view", token=self.token).json()

    @property
    def controls(self):
        return self.view["controls"]

    def post(self, path, body=None):
        return self.served.api(f"/api/view/{path}", body or {}, self.token)

    def act(self, action="attack", target=None, details=None, **more):
        command = {"actor": self.hero, "action": action, "target": target, "details": details or {}}
        return self.post("act", {"command": command, "revision": self.view["revision"]} | more)

    def end_turn(self):
        return self.post("end-turn", {"revision": self.view["revision"]})

    def reply(self, words="", **more):
        return self.post(
            "reply", {"ticket": self.controls["asked"]["ticket"], "words": words} | more
        )


def allow(served, mode, hero=None):
    served.api("/players", {"mode": mode, "hero": hero}).raise_for_status()


def pending(served):
    return served.api("/pending").json()["pending"]


def attack_by_form(served, actor, target, **more):
    act = Act(served.campaign.member(actor).id, "attack", served.campaign.member(target).id)
    return served.send("do/act", {"actor": act.actor, "target": act.target} | more)
