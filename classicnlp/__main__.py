"""`python -m classicnlp` is the `classicnlp` command."""

from classicnlp.cli import main

if __name__ == "__main__":
    main()
