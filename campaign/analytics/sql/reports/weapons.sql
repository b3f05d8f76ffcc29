-- Weapons
-- chart: damage by weapon
-- The character and side are those of whoever used it. Fire and blasts count for whoever caused them.
-- A death that comes later, as of shock, counts for the weapon with which the killer last hit.
WITH blows AS (
    SELECT who, data->>'by' AS killer, arg_max(data->>'cause', moment) AS weapon
    FROM log.facts
    WHERE fact = 'hit'
    GROUP BY ALL
),
kills AS (
    SELECT d.session, d.mission, killed_by AS character, coalesce(weapon, cause) AS weapon
    FROM deaths d
    JOIN log.cast victim USING (character)
    JOIN log.cast killer ON killer.character = killed_by
    LEFT JOIN blows ON who = victim.id AND blows.killer = killer.id
),
uses AS (
    SELECT session, mission, character, weapon, hit FROM attacks
    UNION ALL BY NAME
    SELECT session, mission, dealt_by AS character, cause AS weapon, damage FROM hits WHERE cause <> 'hit'
    UNION ALL BY NAME
    SELECT session, mission, character, weapon, true AS kill FROM kills WHERE weapon <> 'hit'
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
