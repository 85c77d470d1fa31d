"""The one exception that users are meant to see."""


class RoomwrightError(Exception):
    """Bad input or a broken set-up. The message names the cause and, where there is one, the fix."""


def of_system(error: OSError) -> RoomwrightError:
    return RoomwrightError(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.")


def reason_in(error: Exception) -> str:
    """One line of what Blender raised, which may be several reports or a whole traceback."""
    lines = [line.strip() for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")]
    return lines[-1].removeprefix("Error: ").rstrip(".") if lines else type(error).__name__


class WouldLoseWork(RoomwrightError):
    """An edit was refused because it would destroy something that the artist made. Insisting lets it."""

    def __init__(self, loss: str) -> None:
        super().__init__(f"{loss} To do it anyway, add --insist, or insist=True in a script.")
        self.loss = loss
