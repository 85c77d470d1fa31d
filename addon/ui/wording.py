"""Messages name commands and options. The panels say the same of their own buttons and settings."""

import re

_REWORDINGS = (
    (r"Run `roomwright setup`(, or set it up in the preferences)?", "Press Set Up or Repair in the preferences"),
    (r"Run `roomwright doctor`", "Press Doctor in the preferences"),
    (r"`roomwright setup[^`]*`", "Set Up or Repair in the preferences"),
    (r"`roomwright doctor`", "Doctor in the preferences"),
    (r"`roomwright capture`", "Save View to Paint Over"),
    (r"(?:^|(?<=\. ))--source (\w+)", r"The \1 source"),
    (r"--source (\w+)", r"the \1 source"),
    (r"Use --models (\w+)", r"Choose the \1 models in the preferences"),
    (r"with --models\b", "in the preferences"),
    (r"with --units\b", "as Scale"),
    (r"(?<=curve round it), and \w+ again", ", and press Use as Floor"),
    (r" To do it anyway, add --insist, or insist=True in a script\.", ""),
    (r"with --model ", "under Replacements, as "),
    (r", or give it as --room", ""),
)


def for_panels(message: str) -> str:
    for pattern, replacement in _REWORDINGS:
        message = re.sub(pattern, replacement, message)
    return message
