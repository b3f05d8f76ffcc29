"""Attacking during a chase: what it costs whoever is running or driving, and shooting out tyres."""

from campaign.game.record import Id
from campaign.game.state import AnyState
from campaign.rules.gumshoe.crashes import wipe_out
from campaign.rules.gumshoe.pursuit import VEHICLES, ChaseFact, lose, with_side
from campaign.rules.gumshoe.world import Chase, GumshoeScene


class Distracted(ChaseFact):
    """The one at the wheel attacked, which makes this round's chase test harder."""

    wire = "distracted"
    role: str

    def change(self, chase: Chase) -> Chase:
        return with_side(chase, self.role, attacked=True)


class TyreLost(ChaseFact):
    wire = "tyre_lost"
    role: str

    def change(self, chase: Chase) -> Chase:
        return with_side(chase, self.role, tyres=chase.side(self.role).tyres + 1)

    def tell(self, state: AnyState) -> str:
        return f"the {self.role} loses a tyre"


def lose_tyre(scene: GumshoeScene, who: Id) -> None:
    chase = scene.state.world.chase
    if chase and (role := chase.role_of(who)) and chase.side(role).ability in VEHICLES:
        scene.record(TyreLost(role=role))
        if chase.side(role).tyres:
            lose(scene, role)
            wipe_out(scene, chase, role)
