"""Pools coming back: by the clock, in a haven, from a Source of Stability, and for a good description."""

from typing import Annotated, ClassVar

from campaign.game.commands import Command
from campaign.game.parts import Actor, Argument, Flag, Option, Target, Targets
from campaign.game.readers import Choice, Each, Number
from campaign.game.refusal import Refused
from campaign.game.verbs.clock import DAY, Timer
from campaign.game.words import either, spoken
from campaign.rules.gumshoe.abilities import ABILITY, is_investigative, title
from campaign.rules.gumshoe.agent import EXPERT, Agent, GumshoeScene
from campaign.rules.gumshoe.creation import NEVER_REFRESHED
from campaign.rules.gumshoe.healing import recover
from campaign.rules.gumshoe.pools import Period, fill, refresh, require_expert, rerate, use_once
from campaign.rules.gumshoe.tables import table

HAVEN_POOLS = 3
FOR_NARRATION = 3
_KEPT_APART = ("health", "stability", *NEVER_REFRESHED)


def _daily(agent: Agent) -> dict[str, int]:
    spent = [each for each in table("abilities")["daily"] if each in agent.last_spent and agent.missing(each)]
    return {ability: agent.last_spent[ability] + DAY for ability in spent}


def _new_day(scene: GumshoeScene, agent: Agent) -> None:
    fill(scene, agent.id, [ability for ability, due in _daily(agent).items() if due <= scene.state.clock], "a day")


DAILY = Timer[Agent](lambda agent: min(_daily(agent).values(), default=None), _new_day)


def ordinary_pools(agent: Agent) -> list[str]:
    return [ability for ability in agent.ratings if ability not in _KEPT_APART]


class Refresh(Command):
    """Refresh pools by ruling. With no abilities: all but Health, Stability, Cover and Network."""

    verb = "refresh"
    examples = ("refresh Ana shooting points=2", "refresh all")

    target: Targets
    abilities: Annotated[tuple[str, ...], Argument(Each(ABILITY), "Which pools", ("ability",), many=True)] = ()
    points: Annotated[int | None, Option(Number(1), "How many; by default up to the rating")] = None

    def decide(self, scene: GumshoeScene) -> None:
        for agent in scene.each(self.target):
            abilities = self.abilities or ordinary_pools(agent)
            if not refresh(scene, agent.id, {each: self.points or agent.missing(each) for each in abilities}, "ruling"):
                scene.say(f"{agent.name} has nothing to refresh")
            if "health" in abilities:
                recover(scene, agent.id)


class Haven(Command):
    """After an hour in a safe place, refresh up to three general pools, once a session. `wait` passes the hour."""

    verb = "haven"
    examples = ("haven Ana shooting athletics infiltration",)

    target: Target
    abilities: Annotated[tuple[str, ...], Argument(Each(ABILITY), "Which pools", ("ability",), many=True)]

    def decide(self, scene: GumshoeScene) -> None:
        agent = scene.able(self.target)
        if scene.state.fight or scene.state.world.chase:
            scene.forbid("There is no haven in the middle of a fight or a chase")
        if len(self.abilities) > HAVEN_POOLS:
            scene.forbid(f"A haven refreshes {HAVEN_POOLS} pools, not {len(self.abilities)}", "name fewer")
        for ability in self.abilities:
            if ability in _KEPT_APART or is_investigative(ability, scene.state):
                scene.forbid(f"A haven does not refresh {title(ability)}", "name another")
        use_once(scene, agent.id, "haven", "session")
        scene.say("In a haven:")
        if not fill(scene, agent.id, self.abilities, "haven"):
            scene.say(f"{agent.name} has nothing to refresh")


class Source(Command):
    """Draw on a Source of Stability, or lose one.

    Once a session a Symbol gives 1, and six hours with a Solace 2. A place of Safety refreshes it all.
    """

    verb = "source"
    examples = ("source Ana solace", "source Ana symbol lost")

    target: Target
    source: Annotated[str, Argument(Choice("source", ("symbol", "solace", "safety")), "Which one")]
    lost: Annotated[bool, Flag("It is gone: −1 to the rating")] = False
    discredited: Annotated[bool, Flag("It proved false: −3 to the rating")] = False

    def decide(self, scene: GumshoeScene) -> None:
        agent = scene.living(self.target)
        scene.say(f"{agent.name}'s {self.source.capitalize()}:")
        if self.lost or self.discredited:
            points = min(3 if self.discredited else 1, agent.rating("stability"))
            rerate(scene, agent.id, "stability", -points, f"{self.source} lost")
            return
        if agent.mind == "insane":
            scene.forbid(f"{agent.name} is incurably insane")
        if self.source != "safety":
            use_once(scene, agent.id, self.source, "session")
        points = {"symbol": 1, "solace": 2, "safety": agent.missing("stability")}[self.source]
        if not refresh(scene, agent.id, {"stability": points}, self.source):
            scene.say("Stability is full")


class Narration(Command):
    """The base of the options that give 3 points for a good description."""

    pools: ClassVar[tuple[str, ...]]
    per: ClassVar[Period]

    actor: Actor
    ability: Annotated[str, Argument(ABILITY, "The pool, if there is a choice; by default the emptier")] = ""

    def decide(self, scene: GumshoeScene) -> None:
        agent, option = scene.able(self.actor), spoken(self.verb).capitalize()
        if not (scene.state.fight if self.per == "fight" else scene.state.world.chase):
            scene.forbid(f"{option} belongs in a {self.per}", f"begin one with `{self.per} start`")
        if self.ability and self.ability not in self.pools:
            raise Refused("rule", f"{option} refreshes {either(map(title, self.pools))}; name no other pool.")
        choices = [self.ability] if self.ability else self.pools
        require_expert(scene, agent, option, *choices)
        ability = max(choices, key=lambda each: (agent.rating(each) >= EXPERT, agent.missing(each)))
        use_once(scene, agent.id, self.verb, self.per)
        scene.say(f"{option}:")
        if not refresh(scene, agent.id, {ability: FOR_NARRATION}, spoken(self.verb)):
            scene.forbid(f"{agent.name}'s {title(ability)} is full")


class MartialArts(Narration):
    """Describe the moves, and refresh 3 Hand-to-Hand or Weapons. Once a fight; needs a rating of 8."""

    verb = "martial-arts"
    aliases = ("martial arts",)
    examples = ("martial-arts Ana",)
    pools = ("hand-to-hand", "weapons")
    per = "fight"


class Monologue(Narration):
    """Give a technothriller monologue, and refresh 3 Shooting. Once a fight; needs Shooting 8."""

    verb = "monologue"
    examples = ("monologue Ana",)
    pools = ("shooting",)
    per = "fight"


class GearDevil(Narration):
    """Describe the driving, and refresh 3 Driving or Piloting. Once a chase; needs a rating of 8."""

    verb = "gear-devil"
    aliases = ("gear devil",)
    examples = ("gear-devil Ana",)
    pools = ("driving", "piloting")
    per = "chase"


class Parkour(Narration):
    """Describe the run, and refresh 3 Athletics. Once a chase; needs Athletics 8."""

    verb = "parkour"
    examples = ("parkour Ana",)
    pools = ("athletics",)
    per = "chase"
