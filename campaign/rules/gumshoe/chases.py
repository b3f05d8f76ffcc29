"""A chase, round by round."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from campaign.game.commands import Command
from campaign.game.facts import Fact, Modifier, modifiers
from campaign.game.odds import Odds
from campaign.game.parts import Argument, Flag, Option
from campaign.game.people import SEVERAL, Group, members_of
from campaign.game.readers import Choice, Number, Reader
from campaign.game.refusal import Refused
from campaign.game.state import AnyState
from campaign.game.verbs.rolls import Rolled
from campaign.game.words import both
from campaign.rules.gumshoe.abilities import ABILITY, title
from campaign.rules.gumshoe.agent import EXPERT, Agent, Chase, GumshoeScene, Side, with_world
from campaign.rules.gumshoe.checks import Help, Helpers, check_general, cooperate
from campaign.rules.gumshoe.pools import pay
from campaign.rules.gumshoe.pursuit import (
    ROLES,
    ChaseEnded,
    ChaseFact,
    move_lead,
    other,
    role_in,
    running_chase,
    wipe_out,
    with_side,
)
from campaign.rules.gumshoe.rolls import DIFFICULTY, FACES, USUAL, Test, difficulty
from campaign.rules.gumshoe.waiting import end_turn

GOAL = 10
SWERVE, SWERVE_FROM_ROUND = 3, 3
CONDITION = Choice("condition", ("open", "normal", "cramped"))
Pair = tuple[int, int]


class BothSides(Reader):
    placeholder = "RUNNER,PURSUER"

    def read(self, text: str, state: AnyState) -> Pair:
        figures = [Number(-20, 20).read(piece, state) for piece in text.split(",")]
        if len(figures) != 2:
            raise Refused("syntax", "This takes the runner's figure and then the pursuer's; write it as 2,1.")
        return figures[0], figures[1]


class ChaseStarted(Fact):
    wire = "chase_started"
    chase: Chase

    def apply(self, state: AnyState) -> AnyState:
        return with_world(state, chase=self.chase)

    def tell(self, state: AnyState) -> str:
        runners, pursuers = (both(map(state.name, self.chase.side(role).members)) for role in ROLES)
        return f"{runners} chased by {pursuers} · {self.chase.condition} · Lead {self.chase.lead} of {self.chase.goal}"

    def people(self) -> set[str]:
        return {*self.chase.runner.members, *self.chase.pursuer.members}


class Raised(ChaseFact):
    wire = "chase_raised"
    steps: int

    def change(self, chase: Chase) -> Chase:
        return replace(chase, raises=chase.raises + self.steps)

    def tell(self, state: AnyState) -> str:
        return "the runner raises" if self.steps > 0 else "the Difficulty drops back"


class ReserveChanged(ChaseFact):
    wire = "reserve_changed"
    points: int

    def change(self, chase: Chase) -> Chase:
        return with_side(chase, "pursuer", reserve=chase.pursuer.reserve + self.points)


class Exchanged(ChaseFact):
    """A round of the chase is over."""

    wire = "exchanged"
    passed: tuple[str, ...] = ()
    gained: int

    def change(self, chase: Chase) -> Chase:
        for role in ROLES:
            chase = with_side(chase, role, attacked=False)
        return replace(chase, round=chase.round + 1, last=self.passed, gained=self.gained)


def driver(scene: GumshoeScene, role: str) -> Agent:
    """The first of a side who can go on. With a stand-in at the wheel, their own state does not matter."""
    side = running_chase(scene.state).side(role)
    if side.stand_in:
        return scene[side.members[0]]
    able = (who for who in side.members if not scene.rules.unable(scene[who], scene.state))
    return scene.able(next(able, side.members[0]))


def draw_on_reserve(scene: GumshoeScene, role: str, points: int) -> int:
    """What extra pursuers have added to the pool is spent first."""
    if drawn := min(points, running_chase(scene.state).side(role).reserve):
        scene.record(ReserveChanged(points=-drawn))
    return drawn


def pay_from_chase_pool(scene: GumshoeScene, role: str, points: int, purpose: str) -> None:
    ability = running_chase(scene.state).side(role).ability
    pay(scene, driver(scene, role).id, (points - draw_on_reserve(scene, role, points), ability, purpose))


def chase_difficulty(chase: Chase, role: str, agent: Agent, *more: tuple[int, str]) -> list[Modifier]:
    side = chase.side(role)
    own = (chase.raises, "raised"), (side.tyres, "tyre"), (side.attacked, "attacking"), (side.stand_in, "stand-in")
    return difficulty(agent, chase.difficulty, *own, *more)


def edge(chase: Chase, role: str, agent: Agent, *, swerving: bool = False) -> list[Modifier]:
    """What the conditions add to a side's roll."""
    side, rival = chase.side(role), chase.side(other(role))
    faster = 0 if swerving else max(0, side.speed - rival.speed)
    if chase.condition == "cramped":
        return modifiers((max(0, side.manoeuvre - rival.manoeuvre), "manoeuvre"))
    if chase.condition == "open":
        return modifiers((faster, "speed"))
    return modifiers((min(faster, 1), "speed"), (agent.rating(side.ability) >= EXPERT, "expert"))


def _ahead(one: int, another: int) -> Pair:
    return int(one > another), int(another > one)


class ChaseStart(Command):
    """Begin a chase. The runner escapes at the goal and is caught at 0; the Lead starts halfway.

    In an open chase the faster side starts 1 better, and adds the difference in speed to its rolls. In a cramped one
    the same goes for manoeuvre. In a normal one the faster side adds 1, and so does a rating of 8. On foot, the fuller
    Athletics pool is faster by 1, and the higher rating more manoeuvrable.
    """

    verb = "chase start"
    examples = ("chase start Ana Thug1", "chase start Ana,Bo Cop1 driving cramped speed=1,2 manoeuvre=2,0 extra=4")

    runner: Annotated[Group, Argument(SEVERAL, "Who flees; the first is at the wheel")]
    pursuer: Annotated[Group, Argument(SEVERAL, "Who follows; the first leads")]
    ability: Annotated[str, Option(ABILITY, "By default Athletics", alone=True)] = "athletics"
    pursuer_ability: Annotated[str, Option(ABILITY, "If theirs differs")] = ""
    condition: Annotated[str, Option(CONDITION, "By default normal", alone=True)] = "normal"
    speed: Annotated[Pair | None, Option(BothSides(), "Each side's speed")] = None
    manoeuvre: Annotated[Pair | None, Option(BothSides(), "Each side's manoeuvre", ("maneuver",))] = None
    bulk: Annotated[Pair, Option(BothSides(), "Each vehicle's type modifier, for crashes")] = (0, 0)
    belts: Annotated[bool, Flag("Seat belts are on")] = False
    extra: Annotated[int, Option(Number(0, 100), "Points that extra pursuers add to their pool: 2 to 8")] = 0
    goal: Annotated[int, Option(Number(2, 100), "The Lead at which the runner escapes; by default 10")] = GOAL
    lead: Annotated[int | None, Option(Number(1, 99), "The Lead at the start")] = None
    difficulty: Annotated[int, Option(DIFFICULTY, "By default 4")] = USUAL

    def decide(self, scene: GumshoeScene) -> None:
        if scene.state.world.chase:
            raise Refused("rule", "A chase is already running; `chase end` it first.")
        if self.lead and self.lead >= self.goal:
            raise Refused("rule", f"At Lead {self.lead} the runner has escaped already; give less than {self.goal}.")
        runner, pursuer = self._sides(scene)
        quality = {"open": "speed", "cramped": "manoeuvre"}.get(self.condition)
        gain, loss = _ahead(getattr(runner, quality), getattr(pursuer, quality)) if quality else (0, 0)
        chase = Chase(
            id=scene.n,
            runner=runner,
            pursuer=replace(pursuer, reserve=self.extra),
            lead=min(max((self.lead or self.goal // 2) + gain - loss, 1), self.goal - 1),
            goal=self.goal,
            condition=self.condition,
            difficulty=self.difficulty,
            belts=self.belts,
        )
        scene.record(ChaseStarted(chase=chase))

    def _sides(self, scene: GumshoeScene) -> list[Side]:
        crews = [tuple(members_of(group, scene.state)) for group in (self.runner, self.pursuer)]
        if not all(crews) or set(crews[0]) & set(crews[1]):
            raise Refused("name", "A chase needs a runner and a different pursuer; name one of each.")
        abilities = self.ability, self.pursuer_ability or self.ability
        for crew, ability in zip(crews, abilities, strict=True):
            check_general(ability, scene.state)
            for who in crew[1:]:
                scene.onstage(who)
        ahead, behind = (scene.able(crew[0]) for crew in crews)
        on_foot = set(abilities) == {"athletics"}
        speeds = self.speed or _ahead(ahead.pool("athletics") * on_foot, behind.pool("athletics") * on_foot)
        turns = self.manoeuvre or _ahead(ahead.rating("athletics") * on_foot, behind.rating("athletics") * on_foot)
        return [
            Side(members=crew, ability=ability, speed=speed, manoeuvre=manoeuvre, bulk=bulk)
            for crew, ability, speed, manoeuvre, bulk in zip(crews, abilities, speeds, turns, self.bulk, strict=True)
        ]


def lead_change(runner: int, pursuer: int) -> int:
    """From the two margins. If only one side passes it gains 2; otherwise the better gains 1, the runner on a tie."""
    return (1 if runner >= pursuer else -1) * (1 if (runner >= 0) == (pursuer >= 0) else 2)


class ChaseRound(Command):
    """Both sides test, with their spends revealed together, and the Lead changes."""

    verb = "chase round"
    examples = ("chase round runner=2 pursuer=1 @runner:3 @pursuer:5", "chase round raise swerve=runner")
    dice_help = "`@runner:3 @pursuer:5` give the dice. Other labels, for a crash: `damage` and `consciousness`."
    labels = (*ROLES, "damage", "consciousness")

    runner: Annotated[int, Option(Number(), "The runner's spend")] = 0
    pursuer: Annotated[int, Option(Number(), "The pursuer's spend")] = 0
    help: Annotated[tuple[Help, ...], Option(Helpers(), "Cooperation: each adds their spend, less 1")] = ()
    raises: Annotated[bool, Flag("The runner raises both Difficulties by 1, until they fail", ("raise",))] = False
    ease: Annotated[bool, Flag("The runner drops a raise, after passing where the pursuer failed")] = False
    swerve: Annotated[
        str | None,
        Option(Choice("side", ROLES), "From round 3, for 3 points: speed is ignored, and the change doubled"),
    ] = None

    def decide(self, scene: GumshoeScene) -> None:
        scene.say(f"Round {running_chase(scene.state).round}")
        self._declare(scene)
        rolls: dict[str, Rolled] = {}
        for role in ROLES:
            scene.say(f"{driver(scene, role).name}:")
            rolls[role] = self._test(scene, role).roll(scene)
        chase = running_chase(scene.state)
        gained = lead_change(rolls["runner"].margin, rolls["pursuer"].margin) * (2 if self.swerve else 1)
        scene.record(Exchanged(passed=tuple(role for role in ROLES if rolls[role].succeeded), gained=gained))
        if chase.raises and not rolls["runner"].succeeded:
            scene.record(Raised(steps=-1))
        if (loser := move_lead(scene, gained)) and self.swerve:
            wipe_out(scene, chase, loser, None if rolls[loser].succeeded else rolls[loser].threshold)
        if not scene.state.fight:
            end_turn(scene)

    def odds(self, scene: GumshoeScene) -> list[Odds]:
        self._declare(scene)
        runner, pursuer = tests = [self._test(scene, role) for role in ROLES]
        changes = [
            lead_change(runner.margin(ours), pursuer.margin(theirs)) * (2 if self.swerve else 1)
            for ours in FACES
            for theirs in FACES
        ]
        lead = {f"{each:+}": Fraction(changes.count(each), len(changes)) for each in sorted(set(changes))}
        return [test.odds(f"{test.agent.name}, {title(test.ability)}", lead=lead) for test in tests]

    def _declare(self, scene: GumshoeScene) -> None:
        chase = running_chase(scene.state)
        if self.raises:
            if chase.runner.stand_in:
                scene.forbid("The runner cannot raise while someone else has the wheel")
            if chase.raises and chase.last != ROLES:
                scene.forbid("A further raise needs a round in which both sides passed")
            scene.record(Raised(steps=1))
        if self.ease:
            if not chase.raises:
                raise Refused("rule", "The Difficulty has not been raised; leave out `ease`.")
            if chase.last != ("runner",):
                scene.forbid("A raise is dropped only after a round that the runner alone passed")
            scene.record(Raised(steps=-1))
        if self.swerve:
            own, rival = chase.side(self.swerve).manoeuvre, chase.side(other(self.swerve)).manoeuvre
            if chase.round < SWERVE_FROM_ROUND:
                scene.forbid(f"A swerve waits for round {SWERVE_FROM_ROUND}, and this is round {chase.round}")
            if own < rival:
                scene.forbid(f"A swerve needs equal or higher manoeuvre, and the {self.swerve} has {own} to {rival}")
            pay_from_chase_pool(scene, self.swerve, SWERVE, "a swerve")

    def _test(self, scene: GumshoeScene, role: str) -> Test:
        chase, agent = running_chase(scene.state), driver(scene, role)
        ability, spend = chase.side(role).ability, self.runner if role == "runner" else self.pursuer
        helpers = [(who, points) for who, points in self.help if role_in(chase, who, scene.state) == role]
        helped = [cooperate(scene, who, points, ability) for who, points in helpers]
        drawn = draw_on_reserve(scene, role, spend)
        plus = modifiers((drawn, "extra pursuers"), *helped, *edge(chase, role, agent, swerving=bool(self.swerve)))
        return Test(agent, ability, chase_difficulty(chase, role, agent), spend - drawn, plus, "chase", role)


class ConditionChanged(ChaseFact):
    wire = "condition_changed"
    condition: str

    def change(self, chase: Chase) -> Chase:
        return replace(chase, condition=self.condition)

    def tell(self, state: AnyState) -> str:
        return f"The chase is now {self.condition}"


class ChaseSet(Command):
    """Rule on the running chase: a short cut, a change of streets, or more pursuers."""

    verb = "chase set"
    examples = ("chase set lead=7 cramped", "chase set extra=4")

    lead: Annotated[int | None, Option(Number(0, 100), "The Lead")] = None
    condition: Annotated[str | None, Option(CONDITION, "The conditions from now on", alone=True)] = None
    extra: Annotated[int, Option(Number(0, 100), "Points that more pursuers add to their pool: 2 to 8")] = 0

    def decide(self, scene: GumshoeScene) -> None:
        chase = running_chase(scene.state)
        if self.lead is None and not (self.condition or self.extra):
            raise Refused("syntax", "`chase set` needs something to set; give lead=, condition= or extra=.")
        if self.condition:
            scene.record(ConditionChanged(condition=self.condition))
        if self.extra:
            scene.record(ReserveChanged(points=self.extra))
            scene.say(f"More pursuers add {self.extra} to the pool")
        if self.lead is not None:
            move_lead(scene, self.lead - chase.lead)


class ChaseEnd(Command):
    """Call off the chase."""

    verb = "chase end"
    examples = ("chase end",)

    def decide(self, scene: GumshoeScene) -> None:
        running_chase(scene.state)
        scene.record(ChaseEnded())
