"""French no-break spaces in notebooks' prose. `python -m tests.classroom.typography` adds them."""

import json
import re

from classicnlp.classroom.notebooks import chapters

# Code, formulas, addresses and a table's rule keep their spaces.
VERBATIM = re.compile(r"(?s:```.*?```|\$\$.*?\$\$)|`[^`]*`|\$[^$]*\$|\w+://\S+|(?m:^[-|: ]+$)")
LOOSE = re.compile(
    r"(?<=[^\s|])[ \n](?=[:;?»%]|!(?!\[))|(?<=«)[ \n]|(?<=\bn°)[ \n]|(?<=\d) (?=\d{3}\b)"
    r"|(?<=[^\W\d]|[)*\0])(?=[;!?»]|:\s|:$)|(?<=[.!?…])(?=»)|(?<=«)(?=\S)|(?<=\d)(?=%)"
)


def typeset(text):
    """`text` with a no-break space before : ; ! ? » %, after « and n°, and in 10 000."""
    kept = iter(VERBATIM.findall(text))
    prose = LOOSE.sub("\u00a0", VERBATIM.sub("\0", text))
    return re.sub("\0", lambda _: next(kept), prose)


if __name__ == "__main__":
    for path in chapters():
        notebook = json.loads(path.read_text(encoding="utf-8"))
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                cell["source"] = typeset("".join(cell["source"])).splitlines(keepends=True)
        path.write_text(json.dumps(notebook, ensure_ascii=False, indent=1) + "\n", "utf-8")
