"""Short matches that two players in one room play to their results. Ada is the room's host."""

from tests.e2e.driver import GameWindow


def choose_mode(host: GameWindow, mode: str) -> None:
    host.go_to("Mode")
    for _ in range(20):
        host.press("Right")
        if host.expect(r"^game (\w+)")[1] == mode:
            return
    raise AssertionError(f"there is no mode {mode}")


def start(mode: str, *players: GameWindow) -> None:
    for player in players:
        player.choose("Ready")
    for player in players:
        player.expect(f"^match {mode} ")
        player.expect("^play$")


def results_seen_by(*players: GameWindow) -> list[list[str]]:
    """For each, the winners and then every place with its score. Each then goes back to the room."""
    results = []
    for player in players:
        player.await_screen("results")
        lines = [line for line in player.lines if line.startswith(("winners ", "place "))]
        results.append(lines[max(index for index, line in enumerate(lines) if line.startswith("winners ")) :])
        player.press("Escape")
        player.await_screen("room")
    return results


def play_versus(winner: GameWindow, loser: GameWindow) -> list[list[str]]:
    start("versus", winner, loser)
    winner.press("Left", "Up", "space", "Right", "Right", "space")
    loser.press_until("space", "^match over$")
    return results_seen_by(winner, loser)


def play_arena(ada: GameWindow, bob: GameWindow) -> list[list[str]]:
    choose_mode(ada, "arena")
    # One stomp decides it, and a bot makes sure that one comes.
    ada.go_to("Score to win")
    ada.press(*["Left"] * 9)
    ada.go_to("Add a bot", "shift+Tab")
    ada.press("Return")
    for player in (ada, bob):
        player.expect("^members 3$")
    start("arena", ada, bob)
    for player, way in ((ada, "Right"), (bob, "Left")):
        player.xdotool("keydown", way, "key", "space", "sleep", "0.3", "keyup", way)
    return results_seen_by(ada, bob)
