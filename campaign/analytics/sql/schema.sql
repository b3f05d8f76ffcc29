-- The tables that every game has. They hold the story as corrected. Each game's schema.sql adds `injuries`.

CREATE VIEW actions AS
SELECT n, step, verb, line, text, why, secret, kept FROM log.story;

CREATE VIEW characters AS
SELECT
    who AS id,
    arg_max(data->>'name', moment) FILTER (fact IN ('entered', 'renamed')) AS character,
    CASE WHEN bool_or(fact = 'entered' AND (data->>'pc') = 'true') THEN 'pc' ELSE 'npc' END AS side,
    coalesce(arg_max(fact = 'died', moment) FILTER (fact IN ('died', 'revived')), false) AS dead,
    bool_or(fact = 'removed') AS removed,
    arg_min(n, moment) AS n
FROM log.facts
WHERE fact IN ('entered', 'renamed', 'died', 'revived', 'removed')
GROUP BY who;

CREATE VIEW rolls AS
SELECT
    f.n,
    data->>'purpose' AS purpose,
    actor.character,
    target.character AS against,
    data->>'ability' AS ability,
    (data->>'total')::BIGINT AS total,
    (data->>'threshold')::BIGINT AS threshold,
    data->>'outcome' AS outcome
FROM log.facts f
LEFT JOIN characters actor ON actor.id = (data->>'by')
LEFT JOIN characters target ON target.id = (data->>'against')
WHERE fact = 'rolled';

CREATE VIEW attacks AS
SELECT f.n, actor.character, target.character AS target, data->>'weapon' AS weapon, (data->>'hit')::BOOLEAN AS hit
FROM log.facts f
JOIN characters actor ON actor.id = (data->>'by')
LEFT JOIN characters target ON target.id = (data->>'against')
WHERE fact = 'attacked';

-- Each time that damage landed, after armour.
CREATE VIEW hits AS
SELECT f.n, victim.character, actor.character AS dealt_by, data->>'cause' AS cause, (data->>'amount')::BIGINT AS damage
FROM log.facts f
JOIN characters victim ON victim.id = who
LEFT JOIN characters actor ON actor.id = (data->>'by')
WHERE fact = 'hit';

-- Those who are dead now, each with the death that stands.
CREATE VIEW deaths AS
SELECT f.n, victim.character, killer.character AS killed_by, data->>'cause' AS cause
FROM log.facts f
JOIN characters victim ON victim.id = who AND victim.dead
LEFT JOIN characters killer ON killer.id = (data->>'by')
WHERE fact = 'died'
QUALIFY row_number() OVER (PARTITION BY who ORDER BY moment DESC) = 1;
