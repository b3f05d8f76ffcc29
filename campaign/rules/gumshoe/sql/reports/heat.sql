-- Heat
-- chart: heat by n
SELECT n, session, mission, game_time(clock) AS time, character, reason, change, heat
FROM heat_changes
WHERE asked.during(session, mission) AND asked.about([character])
ORDER BY entry;
