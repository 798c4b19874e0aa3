"""``python -m strategic`` is the command too."""

from ._command import main

raise SystemExit(main())
