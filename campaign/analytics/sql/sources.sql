-- What the documented tables are made from.

-- `moment` sorts facts into story order.
CREATE VIEW log.facts AS
SELECT step, n, seq, (step << 32) + seq AS moment, session, mission, fight, turn, clock, fact, who, data
FROM log.revised_facts JOIN log.story USING (version, n);

CREATE VIEW log.cast AS
SELECT
    who AS id,
    arg_max(data->>'name', moment) FILTER (fact IN ('entered', 'renamed')) AS character,
    CASE WHEN bool_or(fact = 'entered' AND (data->>'pc') = 'true') THEN 'pc' ELSE 'npc' END AS side,
    coalesce(arg_max(fact = 'died', moment) FILTER (fact IN ('died', 'revived')), false) AS dead,
    bool_or(fact = 'removed') AS removed,
    arg_min(n, moment) AS n,
    arg_min_null(session, moment) AS session,
    arg_min_null(mission, moment) AS mission,
    arg_min(clock, moment) AS clock,
    row_number() OVER (ORDER BY min(moment)) AS entrance,
    min(step) AS first_step,
    CASE WHEN dead THEN max(step) FILTER (fact = 'died') WHEN removed THEN max(step) FILTER (fact = 'removed') END
        AS last_step
FROM log.facts
WHERE fact IN ('entered', 'renamed', 'died', 'revived', 'removed')
GROUP BY who;

-- Each stretch of the story in which a PC was alive and on stage, and whether their player was there.
CREATE VIEW log.presence AS
WITH states AS (
    SELECT
        character,
        entrance,
        step,
        moment,
        fact NOT IN ('removed')
            AND coalesce(last(CASE fact WHEN 'died' THEN false WHEN 'revived' THEN true END IGNORE NULLS) OVER so_far, true)
            AS alive,
        coalesce(last((data->>'present')::BOOLEAN IGNORE NULLS) OVER so_far, true) AS present,
        lead(step, 1, 9223372036854775807) OVER so_far AS until
    FROM log.facts JOIN log.cast ON id = who AND side = 'pc'
    WHERE fact IN ('entered', 'attended', 'died', 'revived', 'removed')
    WINDOW so_far AS (PARTITION BY who ORDER BY moment)
)
SELECT character, entrance, present, step AS since, until FROM states WHERE alive AND until > step;
