"""Follow the leader: play the action whose total loss is least. Ties go to the first."""

from ..learner import Learner, Vector


def update(total_loss: Vector, loss: Vector, chosen: int, tuning: Vector, play: Vector) -> None:
    leader = 0
    for action in range(len(play)):
        total_loss[action] += loss[action]
        play[action] = 0
        if total_loss[action] < total_loss[leader]:
            leader = action
    play[leader] = 1


follow_the_leader = Learner("follow-the-leader", update)
