"""Files from and for other programs: text as people save it, rosters, and imports. No game is known here."""
