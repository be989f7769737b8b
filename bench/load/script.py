"""What is played at every table, on either server."""

GAME = "mass-effect"
CHARACTERS = ("imani", "tavrek", "selyra", "keeli")
ENEMIES = ("mercenary", "geth-trooper", "husk", "krogan-warlord")
# Enough that no run spends it all.
RESOURCES = 9000
PICKS = ("take-hold", "break-nerve", "hit-hard")


def rolls(turn):
    """The move and its inputs. One roll in three also changes the roller's sheet."""
    return ("throw-money", {"spend": 1}) if turn % 3 == 2 else ("act-under-fire", {})


def choices(turn):
    """Every other move asks its roller, on a hit, to pick from a list."""
    return ("seize-by-force", {}) if turn % 2 else rolls(turn // 2)
