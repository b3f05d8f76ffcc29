-- Weapons
-- chart: damage by weapon
-- The character and side are those of whoever used it. Fire and blasts count for whoever caused them.
WITH uses AS (
    SELECT session, mission, character, weapon, hit FROM attacks
    UNION ALL BY NAME
    SELECT session, mission, dealt_by AS character, cause AS weapon, damage FROM hits WHERE cause <> 'hit'
    UNION ALL BY NAME
    SELECT session, mission, killed_by AS character, cause AS weapon, true AS kill FROM deaths WHERE cause <> 'hit'
)
SELECT
    weapon,
    count(hit) AS attacks,
    count(*) FILTER (hit) AS hits,
    round(100 * avg(hit::INTEGER))::INTEGER AS hit_percent,
    coalesce(sum(damage), 0) AS damage,
    coalesce(max(damage), 0) AS best,
    count(kill) AS kills
FROM uses
SEMI JOIN asked.characters USING (character)
WHERE asked.during(session, mission)
GROUP BY weapon
ORDER BY damage DESC, attacks DESC, weapon;
